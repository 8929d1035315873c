import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { splitList } from "@/lib/wire/configs";
import { type SecuritySettings, serviceTlsOf } from "./security/settings";

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export type ServiceName = "schemaRegistry" | "connect";
export type ServiceSettings = SecuritySettings &
  Partial<Record<`${ServiceName}${"Url" | "Username" | "Password"}`, string>>;

/** `status` is 0 when the service gave no usable answer, and `code` is its own `error_code`. */
export class ServiceError extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly code = status,
  ) {
    super(message);
  }
}

/** For `.catch()`: what the service does not have is undefined. */
export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof ServiceError && error.status === 404)) throw error;
}

/** A path in which each value is one segment, whatever it holds. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));

/** A JSON API beside a cluster: its schema registry, or Kafka Connect. */
export class HttpService {
  readonly #urls: URL[];
  readonly #headers: Record<string, string> = { accept: "application/json", "user-agent": "Osprey" };
  readonly #tls: https.RequestOptions | undefined;

  private constructor(settings: ServiceSettings, name: ServiceName) {
    this.#urls = splitList(settings[`${name}Url`] ?? "").map((address) => new URL(address));
    const [username, password = ""] = [settings[`${name}Username`], settings[`${name}Password`]];
    if (username)
      this.#headers.authorization = `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
    else if (password) this.#headers.authorization = `Bearer ${password}`;
    if (this.#urls.some(({ protocol }) => protocol === "https:")) {
      this.#tls = { agent: new https.Agent({ keepAlive: true, timeout: 4000, ...serviceTlsOf(settings) }) };
    }
  }

  /** Undefined if the cluster has none. */
  static of(settings: ServiceSettings, name: ServiceName): HttpService | undefined {
    return settings[`${name}Url`] ? new HttpService(settings, name) : undefined;
  }

  get address(): string {
    return this.#urls.map(({ href }) => href.replace(/\/$/, "")).join();
  }

  get<Reply>(target: string): Promise<Reply> {
    return this.call("GET", target);
  }

  /** Tries the next address only if nothing was sent to this one. Throws `ServiceError`. */
  async call<Reply>(method: string, target: string, body?: unknown, timeoutMs = TIMEOUT_MS): Promise<Reply> {
    let problem = "";
    for (const url of this.#urls) {
      try {
        return await this.#send(url, method, target, body, timeoutMs);
      } catch (error) {
        if (error instanceof ServiceError) throw error;
        const { name, code, message } = error as NodeJS.ErrnoException;
        problem = `${url.host}: ${name === "AbortError" ? `no answer in ${timeoutMs / 1000} s` : message || code}`;
        if (!["ECONNREFUSED", "ENOTFOUND", "EHOSTUNREACH"].includes(code ?? "")) break;
      }
    }
    throw new ServiceError(problem);
  }

  /** Not `fetch`, which takes no trust store, and would resolve a name such as `..` in the path. */
  async #send(url: URL, method: string, target: string, body: unknown, timeoutMs: number) {
    const isSecure = url.protocol === "https:";
    const request = (isSecure ? https : http).request(url, {
      ...(isSecure && this.#tls),
      method,
      path: url.pathname.replace(/\/$/, "") + target,
      headers: { ...this.#headers, "content-type": "application/json" },
      signal: AbortSignal.timeout(timeoutMs),
    });
    const [response] = (await once(request.end(JSON.stringify(body)), "response")) as [IncomingMessage];
    request.on("error", () => {});
    let text = "";
    for await (const part of response.setEncoding("utf8")) {
      text += part;
      if (text.length > MAX_REPLY_BYTES) throw new Error("its answer is larger than 64 MiB");
    }
    const { statusCode: status = 0 } = response;
    let reply: ReturnType<typeof JSON.parse>;
    try {
      reply = text ? JSON.parse(text) : undefined;
    } catch {
      if (status !== 401 && status !== 403) throw new Error(`its answer (HTTP ${status}) is not JSON`);
    }
    if (status < 300) return reply;
    throw new ServiceError(`${reply?.message ?? `HTTP ${status}`}`, status, reply?.error_code);
  }
}
