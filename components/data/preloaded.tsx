"use client";

import { HydrationBoundary } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";

/** Takes the server's answers as one string: React would walk every value of an object. */
export function Preloaded({ json, children }: { json: string; children: ReactNode }) {
  const state = useMemo(() => JSON.parse(json), [json]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
