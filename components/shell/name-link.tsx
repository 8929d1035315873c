import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { usePaths } from "./workspace";

interface NameLinkProps {
  kind: "topic" | "group" | "subject" | "connector";
  name: string;
  /** Badges, which stay in view when a long name is cut off. */
  children?: ReactNode;
}

export function NameLink({ kind, name, children }: NameLinkProps) {
  const paths = usePaths();
  return (
    <span className="flex min-w-0 items-center gap-2">
      <Link href={paths[kind](name)} title={name} className="link truncate font-medium -outline-offset-2">
        {name}
      </Link>
      {children}
    </span>
  );
}
