import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRouterClient } from "@orpc/server";
import proxyaddr from "proxy-addr";
import { sessionCookie } from "@/lib/auth/identify";
import { createRequestGuard } from "@/lib/auth/request-guard";
import { refusal } from "@/lib/contract/errors";
import { pageHost } from "@/lib/contract/page-host";
import { API_PREFIX, MCP_PATH, SIGN_IN_PATH } from "@/lib/contract/paths";
import { OPERATIONS } from "@/lib/contract/table";
import { METRICS_CONTENT_TYPE, renderMetrics } from "@/lib/monitor/metrics";
import { giveWayUntil } from "@/lib/monitor/pacer";
import { contextOf } from "@/lib/operations/auth/caller";
import type { Context, Services } from "@/lib/operations/context";
import { toRefusal } from "@/lib/operations/implement";
import { router } from "@/lib/operations/router";
import type { Settings } from "../settings/load";
import type { Pages } from "./pages";
import { answerRest } from "./rest";

const OPEN_OPERATIONS = OPERATIONS.filter(({ meta }) => meta.role === "anyone").map(
  ({ path }) => API_PREFIX + path,
);

/** Carries the caller's address through Next, which hands back only headers. It is always overwritten. */
const ADDRESS_HEADER = "x-osprey-address";
/** What the audit log's column holds. A proxy may pass on any text. */
const MAX_ADDRESS_LENGTH = 64;

/** The sign-in page and the files that it needs, none of which holds data. */
const isOpenPage = (path: string) =>
  [SIGN_IN_PATH, "/icon.svg", "/favicon.ico"].includes(path) || path.startsWith("/_next/static/");

const SAFETY_HEADERS = new Map([
  ["content-security-policy", "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"],
  ["referrer-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
]);

function identifyingHeaders({
  headers: { host = "", cookie = "", authorization = "", origin = "" },
}: IncomingMessage) {
  return new Headers({ host, cookie, authorization, origin });
}

/** Checks every request's site and caller in one place, then answers it or hands it to Next. */
export function createHandler(services: Services, settings: Settings, pages?: Pages): RequestListener {
  const guard = createRequestGuard({
    publicUrl: settings["public-url"],
    allowedHosts: settings["allowed-host"],
  });
  const isTrustedProxy = proxyaddr.compile(settings["trusted-proxy"]);

  pageHost.ospreyApiForRequest = async (headers) => {
    const context = await contextOf(services, headers, headers.get(ADDRESS_HEADER) ?? "");
    return createRouterClient(router, { context });
  };

  async function route(request: IncomingMessage, response: ServerResponse) {
    const url = URL.parse(request.url ?? "/", "http://osprey");
    if (!url) throw refusal("NOT_FOUND");
    const path = url.pathname;
    response.setHeaders(SAFETY_HEADERS);
    // Probes call it under any name, and it tells nothing.
    if (path === "/healthz") return void response.end("ok\n");
    guard(request);
    // A change or a scrape would wait for itself, since both run the monitor's loops.
    if (request.method === "GET" && path !== "/metrics") {
      giveWayUntil(new Promise((resolve) => response.once("close", resolve)));
    }
    const address = (proxyaddr(request, isTrustedProxy) ?? "").slice(0, MAX_ADDRESS_LENGTH);
    request.headers[ADDRESS_HEADER] = address;
    if (pages && isOpenPage(path)) return pages(request, response);

    const headers = identifyingHeaders(request);
    const caller = await contextOf(services, headers, address);
    const { actor } = caller;
    if (pages && !path.startsWith("/api/") && path !== "/metrics" && path !== MCP_PATH) {
      if (actor) return pages(request, response);
      const next = path === "/" ? "" : `?${new URLSearchParams({ next: path + url.search })}`;
      return void response.writeHead(307, { location: SIGN_IN_PATH + next }).end();
    }

    response.setHeader("cache-control", "no-store");
    // nginx would otherwise hold a stream's events back until its buffer is full.
    response.setHeader("x-accel-buffering", "no");
    if (!actor && !OPEN_OPERATIONS.includes(path)) throw refusal("UNAUTHORIZED");
    if (actor && path === "/metrics") {
      response.setHeader("content-type", METRICS_CONTENT_TYPE);
      for await (const chunk of renderMetrics([...services.monitors.values()], actor.access))
        response.write(chunk);
      return void response.end();
    }
    const context: Context = {
      ...caller,
      setSession: (secret) => response.setHeader("set-cookie", sessionCookie(headers, secret)),
      sendAs(fileName, type) {
        response.setHeader("content-type", type);
        response.setHeader(
          "content-disposition",
          `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
        );
      },
    };
    if (path === MCP_PATH) return (await import("./mcp")).answerMcp(context, request, response);
    await answerRest(context, request, response);
  }

  return (request, response) => {
    route(request, response).catch((error) => {
      const failure = toRefusal(error, services);
      if (response.headersSent) return response.destroy();
      const forPerson = request.headers.accept?.includes("text/html");
      if (failure.status === 401) response.setHeader("www-authenticate", "Bearer");
      response.writeHead(failure.status, { "content-type": forPerson ? "text/plain" : "application/json" });
      response.end(forPerson ? failure.message : JSON.stringify(failure));
    });
  };
}
