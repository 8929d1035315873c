import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Read } from "@/components/data/read";
import { api } from "@/lib/contract/client";

/** Long enough that what the server has just read is not read again. */
const FRESH_MS = 2_000;

/** Reads once and is not polled, so that messages do not move while someone reads them. */
export function useStill<Data>({ queryKey, call }: Read<Data>) {
  return useQuery({
    queryKey,
    queryFn: ({ signal }) => call(api, signal),
    staleTime: FRESH_MS,
    gcTime: FRESH_MS,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    placeholderData: keepPreviousData,
  });
}
