import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { usePaths } from "./workspace";

interface NameLinkProps {
  kind: "topic" | "group" | "subject" | "connector";
  name: string;
  /** Badges. They move below a name that needs the room. */
  children?: ReactNode;
}

export function NameLink({ kind, name, children }: NameLinkProps) {
  const paths = usePaths();
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5">
      <Link href={paths[kind](name)} title={name} className="link truncate font-medium -outline-offset-2">
        {name}
      </Link>
      {children}
    </span>
  );
}
