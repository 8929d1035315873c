import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { refusal } from "@/lib/contract/errors";

export interface SitePolicy {
  /** The address that users reach Osprey by, when a proxy stands in front. */
  publicUrl?: string;
  allowedHosts: string[];
}

interface RequestHead {
  method?: string;
  headers: IncomingHttpHeaders;
}

/** Returns a check that throws for a request that a page on another site may have made. */
export function createRequestGuard({ publicUrl, allowedHosts }: SitePolicy) {
  const publicSite = publicUrl === undefined ? undefined : new URL(publicUrl);
  const names = new Set(
    ["localhost", hostname(), publicSite?.hostname, ...allowedHosts].map((name) => name?.toLowerCase()),
  );

  return ({ method, headers }: RequestHead) => {
    // Another site can point a name of its own at our address, but it cannot be served from an IP address of ours.
    const site = URL.parse(`http://${headers.host}`);
    const name = site?.hostname ?? "";
    if (!names.has(name) && !name.endsWith(".localhost") && !isIP(name.replace(/^\[|\]$/g, ""))) {
      throw refusal("UNKNOWN_HOST", { host: name });
    }

    // A link from a chat or a mail may open a page; nothing else may come from elsewhere, other ports included.
    if (method === "GET" && headers["sec-fetch-mode"] === "navigate") return;
    const { origin, "sec-fetch-site": fetchSite = "same-origin" } = headers;
    const ownOrigin =
      origin === undefined || origin === publicSite?.origin || URL.parse(origin)?.host === site?.host;
    if (!ownOrigin || (fetchSite !== "same-origin" && fetchSite !== "none")) throw refusal("CROSS_SITE");
  };
}
