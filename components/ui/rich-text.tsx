import type { ReactNode } from "react";

/** The tags that messages may use. */
export const RICH_TAGS = {
  b: (text: ReactNode) => <b className="font-medium text-ink">{text}</b>,
  code: (text: ReactNode) => <code className="whitespace-nowrap font-mono text-ink">{text}</code>,
};
