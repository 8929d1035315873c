"use client";

import { HydrationBoundary } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useMemo } from "react";
import { PageTitle } from "@/components/shell/page-title";
import { ErrorState, type Refusal } from "./error-state";
import { usePollMs } from "./use-live";

/** Takes the server's answers as one string: React would walk every value of an object. */
export function Preloaded({ json, children }: { json: string; children: ReactNode }) {
  const state = useMemo(() => JSON.parse(json), [json]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}

/** Keeps asking for the page, since what a client made a moment ago is in no sample yet. */
export function NotThereYet(refusal: Refusal) {
  const router = useRouter();
  const pollMs = usePollMs();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), 2 * pollMs);
    return () => clearInterval(timer);
  }, [router, pollMs]);
  return (
    <>
      <PageTitle />
      <ErrorState {...refusal} />
    </>
  );
}
