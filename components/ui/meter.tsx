import type { ReactNode } from "react";

/** A bar that is filled to a share from 0 to 1, beside the words that say the same. */
export function Meter({ share, title, children }: { share: number; title?: string; children: ReactNode }) {
  return (
    <span title={title} className="inline-flex items-center gap-2">
      <span className="h-1.5 w-16 shrink-0 overflow-hidden rounded-full bg-hover">
        <span className="block h-full bg-series-1" style={{ width: `${(share * 100).toFixed(1)}%` }} />
      </span>
      {children}
    </span>
  );
}
