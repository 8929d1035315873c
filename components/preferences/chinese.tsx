import { type AbstractIntlMessages, NextIntlClientProvider } from "next-intl";
import type { PropsWithChildren } from "react";
import { messages } from "@/lib/i18n/zh";

export default function Chinese({ children }: PropsWithChildren) {
  return (
    <NextIntlClientProvider locale="zh-CN" messages={messages as AbstractIntlMessages} timeZone="UTC">
      {children}
    </NextIntlClientProvider>
  );
}
