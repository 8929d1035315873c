import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRouterClient } from "@orpc/server";
import { identify, sessionCookie } from "@/lib/auth/identify";
import { createRequestGuard } from "@/lib/auth/request-guard";
import { refusal } from "@/lib/contract/errors";
import { pageHost } from "@/lib/contract/page-host";
import { API_PREFIX, MCP_PATH, SIGN_IN_PATH } from "@/lib/contract/paths";
import { METRICS_CONTENT_TYPE, renderMetrics } from "@/lib/monitor/metrics";
import type { Context, Services } from "@/lib/operations/context";
import { toRefusal } from "@/lib/operations/implement";
import { router } from "@/lib/operations/router";
import type { Settings } from "../settings/load";
import type { Pages } from "./pages";
import { answerRest } from "./rest";

const SIGN_IN_OPERATION = `${API_PREFIX}/auth/sign-in`;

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

  pageHost.ospreyApiForRequest = async (headers) => {
    const context: Context = {
      services,
      actor: await identify(services.credentials, headers),
      address: "page",
    };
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
    if (pages && isOpenPage(path)) return pages(request, response);

    const headers = identifyingHeaders(request);
    const actor = await identify(services.credentials, headers);
    if (pages && !path.startsWith("/api/") && path !== "/metrics" && path !== MCP_PATH) {
      if (actor) return pages(request, response);
      const next = path === "/" ? "" : `?${new URLSearchParams({ next: path + url.search })}`;
      return void response.writeHead(307, { location: SIGN_IN_PATH + next }).end();
    }

    response.setHeader("cache-control", "no-store");
    if (!actor && path !== SIGN_IN_OPERATION) throw refusal("UNAUTHORIZED");
    if (path === "/metrics") {
      response.setHeader("content-type", METRICS_CONTENT_TYPE);
      for await (const chunk of renderMetrics([...services.monitors.values()])) response.write(chunk);
      return void response.end();
    }
    const context: Context = {
      services,
      actor,
      address: request.socket.remoteAddress ?? "",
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
