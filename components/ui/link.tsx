import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";

/** Never prefetches: a table of 50 links would have the server render 50 pages. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <Progress />
    </NextLink>
  );
}

function Progress() {
  const { pending } = useLinkStatus();
  return pending ? (
    <span className="fixed inset-x-0 top-0 z-60 h-0.5 origin-left animate-progress bg-accent" />
  ) : null;
}
