import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { api } from "@/lib/contract/client";
import { isRefusal } from "@/lib/contract/errors";
import type { Read } from "./read";
import { useLeaving } from "./use-action";

/** Slow enough to cost nothing, and quick enough to notice that Osprey has gone or is back. */
const USUAL_POLL_MS = 2_500;
const QUICKEST_POLL_MS = 500;
/** Without a limit, a page whose server has hung would call itself live for ever. */
const GIVE_UP_MS = 20_000;

const isDenial = (error: unknown) => isRefusal(error) && error.status === 403;

/** How often the cluster on the page is sampled. */
export const SampleInterval = createContext(Number.POSITIVE_INFINITY);

/** Half the sampling interval, so that a new sample shows soon after it is taken. */
export function usePollMs(): number {
  return Math.min(USUAL_POLL_MS, Math.max(QUICKEST_POLL_MS, use(SampleInterval) / 2));
}

/** Polls while the tab is visible. A new search, sort or range keeps the old answer up until its own arrives. */
export function useLive<Data>(read: Read<Data>, everyMs?: number | false): UseQueryResult<Data> {
  const pollMs = usePollMs();
  const leaving = useLeaving();
  return useQuery({
    queryKey: read.queryKey,
    queryFn: () => read.call(api, AbortSignal.timeout(GIVE_UP_MS)),
    // Each denial is an entry in the audit log, so it is not asked for again.
    refetchInterval: ({ state }) => !leaving && !isDenial(state.error) && (everyMs ?? pollMs),
    refetchOnWindowFocus: ({ state }) => !isDenial(state.error),
    staleTime: pollMs,
    placeholderData: keepPreviousData,
  });
}
