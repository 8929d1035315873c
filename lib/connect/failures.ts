import type { RunState, Status } from "./client";

export const isFailed = ({ state }: RunState) => state === "FAILED";

/** The connector's own instance, then its tasks. */
export const partsOf = ({ connector, tasks }: Status): RunState[] => [connector, ...tasks];

/** The line of a Java stack trace that says what went wrong at the bottom of it. */
export function rootCause(trace: string): string {
  const lines = trace.split("\n");
  return (
    lines.findLast((line) => line.startsWith("Caused by: "))?.slice("Caused by: ".length) ??
    lines[0] ??
    ""
  ).trim();
}

/** Only the class, since the message may quote a record or a password. */
export const exceptionIn = (trace = "") =>
  /^(?:[\w$]+\.)+([A-Z][\w$]*)(?::|$)/.exec(rootCause(trace))?.[1] ?? null;
