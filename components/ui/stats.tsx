import clsx from "clsx";
import type { ReactNode } from "react";

/** The headline figures of a page. Each cell draws its own lines, and the frame clips the outer ones. */
export function Stats({ children }: { children: ReactNode }) {
  return <dl className="flex flex-wrap overflow-hidden rounded-lg border bg-surface">{children}</dl>;
}

interface StatProps {
  label: string;
  note?: ReactNode;
  /** What the figure means, shown on hover. */
  meaning?: string;
  children: ReactNode;
}

export function Stat({ label, note, meaning, children }: StatProps) {
  return (
    <div className="-mt-px -ml-px min-w-0 flex-1 basis-36 border-t border-l px-4 py-3">
      <dt title={meaning} className={clsx("w-fit text-muted text-xs", meaning && "cursor-help")}>
        {label}
      </dt>
      <dd className="mt-1 truncate font-semibold text-xl tracking-tight">{children}</dd>
      {note && <dd className="mt-0.5 text-faint text-xs">{note}</dd>}
    </div>
  );
}
