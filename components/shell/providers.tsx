"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useEffect, useState } from "react";
import { isLeaving } from "@/components/data/use-action";
import type { Preferences } from "@/components/preferences/choices";
import { PreferencesProvider } from "@/components/preferences/provider";
import { ToastProvider } from "@/components/ui/toast";
import { describeError } from "@/lib/contract/errors";

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    // Osprey is often on loopback, where it answers though the browser believes itself offline.
    defaultOptions: {
      queries: { retry: false, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
    queryCache: new QueryCache({
      onError(error) {
        // The server sends a page without a session to the sign-in form, and back again afterwards.
        // A read that crosses a sign-out must not bring the next user back here.
        // One that crosses a change of password only lacks the new session, so the next poll decides.
        if (describeError(error).code !== "UNAUTHORIZED" || isLeaving(client) || client.isMutating()) return;
        location.reload();
      },
    }),
  });
  return client;
}

/** Tells browser tests that the page now takes input. */
function HydrationMark() {
  useEffect(() => void document.documentElement.toggleAttribute("data-hydrated", true), []);
  return null;
}

export function Providers({ preferences, children }: { preferences: Preferences; children: ReactNode }) {
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>
        <PreferencesProvider initial={preferences}>
          <ToastProvider>{children}</ToastProvider>
          <HydrationMark />
        </PreferencesProvider>
      </NuqsAdapter>
    </QueryClientProvider>
  );
}
