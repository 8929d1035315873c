import { NextIntlClientProvider } from "next-intl";
import type { PropsWithChildren } from "react";
import { messages } from "@/lib/i18n/en";

export default function English({ children }: PropsWithChildren) {
  return (
    <NextIntlClientProvider locale="en" messages={messages} timeZone="UTC">
      {children}
    </NextIntlClientProvider>
  );
}
