import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Skeleton } from "@/components/ui/skeleton";
import { describeError, ERRORS, type ErrorCode } from "@/lib/contract/errors";
import { ErrorNotice, ErrorState } from "./error-state";

const TOLD_BY_SHELL: ErrorCode[] = ["OSPREY_UNREACHABLE", "DATABASE_UNAVAILABLE"];

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/**
 * The loading and error states of a read. Through an outage the last answer stays up, under a
 * notice; any other refusal, such as a topic that is gone, replaces it.
 */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const { data, error, errorUpdateCount } = query;
  const refusal = useLastRefusal(error, data === undefined && errorUpdateCount > 0);
  if (refusal && (data === undefined || ERRORS[refusal.code][0] < 500)) return <ErrorState {...refusal} />;
  if (data === undefined) return <Skeleton className="h-72" />;
  return (
    <>
      {refusal && !TOLD_BY_SHELL.includes(refusal.code) && <ErrorNotice error={error} />}
      {children(data)}
    </>
  );
}

/** A query without data forgets its error at each new try, which would flash the skeleton. */
function useLastRefusal(error: Error | null, stillFailing: boolean) {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  const shown = error ?? (stillFailing ? last : null);
  return shown && describeError(shown);
}
