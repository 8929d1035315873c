import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { readPreferences } from "@/components/preferences/choices";
import { Providers } from "@/components/shell/providers";
import "./globals.css";

export default async function RootLayout({ children }: { children: ReactNode }) {
  const jar = await cookies();
  const accepted = (await headers()).get("accept-language") ?? "";
  const preferences = readPreferences((name) => jar.get(name)?.value, accepted);
  return (
    <html
      lang={preferences.language}
      data-theme={preferences.theme}
      className={`${GeistSans.variable} ${GeistMono.variable}`}
    >
      <head>
        {/* Next takes its own link out during a navigation, and the browser then asks for /favicon.ico. */}
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>
        <Providers preferences={preferences}>{children}</Providers>
      </body>
    </html>
  );
}
