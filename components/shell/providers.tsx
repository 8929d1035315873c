"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NextIntlClientProvider } from "next-intl";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useEffect, useState } from "react";
import { ToastProvider } from "@/components/ui/toast";
import { describeError } from "@/lib/contract/errors";
import { LOCALE, messages } from "@/lib/i18n/messages";

function createQueryClient(): QueryClient {
  return new QueryClient({
    // Osprey is often on loopback, where it answers though the browser believes itself offline.
    defaultOptions: {
      queries: { retry: false, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
    queryCache: new QueryCache({
      onError(error) {
        // The server sends a page without a session to the sign-in form, and back again afterwards.
        if (describeError(error).code === "UNAUTHORIZED") location.reload();
      },
    }),
  });
}

/** The messages are imported here, so that they travel in a cached script and not in every page. */
export function Providers({ children }: { children: ReactNode }) {
  const [queryClient] = useState(createQueryClient);
  // Tells browser tests that the page now takes input.
  useEffect(() => void document.documentElement.toggleAttribute("data-hydrated", true), []);
  return (
    <NextIntlClientProvider locale={LOCALE} messages={messages} timeZone="UTC">
      <QueryClientProvider client={queryClient}>
        <NuqsAdapter>
          <ToastProvider>{children}</ToastProvider>
        </NuqsAdapter>
      </QueryClientProvider>
    </NextIntlClientProvider>
  );
}
