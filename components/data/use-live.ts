import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api } from "@/lib/contract/client";
import type { Read } from "./read";

/** Half the sampling interval, so that a new sample shows soon after it is taken. */
const POLL_MS = 2_500;

/** Polls while the tab is visible. A new search, sort or range keeps the old answer up until its own arrives. */
export function useLive<Data>(read: Read<Data>, everyMs: number | false = POLL_MS): UseQueryResult<Data> {
  return useQuery({
    queryKey: read.queryKey,
    queryFn: () => read.call(api),
    refetchInterval: everyMs,
    staleTime: POLL_MS,
    placeholderData: keepPreviousData,
  });
}
