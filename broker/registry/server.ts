import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { SchemaError } from "@/lib/schemas";
import { SCHEMAS_TOPIC } from "@/lib/wire/enums";
import { Refusal } from "../refusal";
import { tlsOptions } from "../security/tls";
import { RegistryError } from "./errors";
import { createGate, type Site } from "./gate";
import { CHANGES, READS } from "./routes";
import { Store } from "./store";

const MAX_BODY_BYTES = 1024 * 1024;
const IDLE_MS = 60_000;

const ROUTES = [...Object.keys(READS), ...Object.keys(CHANGES)].map((name) => ({
  name,
  pattern: new RegExp(`^${name.replaceAll("*", "([^/]+)")}/?$`),
}));

async function bodyOf(request: IncomingMessage) {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of request.iterator({ destroyOnReturn: false })) {
    bytes += part.length;
    if (bytes > MAX_BODY_BYTES) throw new RegistryError("tooLarge", "A request may hold at most 1 MiB.");
    parts.push(part);
  }
  return Object(JSON.parse(Buffer.concat(parts).toString() || "{}"));
}

function toRegistryError(error: unknown, { cluster }: Site): RegistryError {
  const { message } = error as Error;
  if (error instanceof RegistryError) return error;
  if (error instanceof SchemaError) return new RegistryError("invalidSchema", message);
  if (error instanceof SyntaxError || error instanceof URIError)
    return new RegistryError("badRequest", message);
  if (!(error instanceof Refusal))
    cluster.shared.host.report("warn", `A registry request failed: ${message}`);
  return new RegistryError("store", message);
}

/** The HTTP side of the registry. It is given its connections, and does not listen itself. */
export function createRegistryServer(site: Site) {
  const { cluster, configs, listener } = site;
  const store = new Store(cluster);
  const admit = createGate(site);

  async function answer(request: IncomingMessage): Promise<unknown> {
    const identity = await admit(request);
    const [, path, search] = /^\/*([^?]*)\??(.*)$/s.exec(request.url ?? "") ?? [];
    const line = `${request.method} /${path}`;
    const route = ROUTES.find(({ pattern }) => pattern.test(line));
    if (!route) throw new RegistryError("noRoute", "HTTP 404 Not Found");
    const change = CHANGES[route.name];
    const right = change ? "Write" : "Read";
    if (!cluster.shared.authorizer.allows(identity, right, "Topic", SCHEMAS_TOPIC)) {
      throw new RegistryError(
        "forbidden",
        `${identity.principal} may not ${right} the topic ${SCHEMAS_TOPIC}.`,
      );
    }
    const call = {
      parameters: (route.pattern.exec(line) ?? []).slice(1).map(decodeURIComponent),
      query: new URLSearchParams(search),
      body: await bodyOf(request),
    };
    if (change) return store.change(async (state) => change({ ...call, state }));
    return READS[route.name]?.({ ...call, state: await store.read() });
  }

  const serve: RequestListener = async (request, response) => {
    response.setHeader("content-type", "application/vnd.schemaregistry.v1+json");
    try {
      const reply = await answer(request);
      response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
    } catch (error) {
      const { status, code, message } = toRegistryError(error, site);
      if (status === 401) response.setHeader("www-authenticate", 'Basic realm="Osprey"');
      request.resume();
      response.writeHead(status).end(JSON.stringify({ error_code: code, message }));
    }
  };
  const server = listener.usesTls
    ? createTlsServer(tlsOptions(configs, listener.name), serve)
    : createServer(serve);
  return server.setTimeout(IDLE_MS);
}
