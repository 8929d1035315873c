import { headers } from "next/headers";
import { cache } from "react";
import type { Api } from "./index";
import { pageHost } from "./page-host";

/** The operations, for a server component, called in-process as the signed-in user. */
export const serverApi = cache(async (): Promise<Api> => {
  // Reading the headers first tells Next that the page cannot be rendered at build time.
  const requestHeaders = await headers();
  if (!pageHost.ospreyApiForRequest)
    throw new Error("Pages run inside Osprey: use npm start or npm run dev.");
  return pageHost.ospreyApiForRequest(requestHeaders);
});
