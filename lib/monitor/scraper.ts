import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { BrokerMetric } from "@/lib/contract/series";
import { type Exported, readExported } from "./exporter-text";
import type { Broker } from "./snapshot";
import { isLongSilence } from "./tick";

const TIMEOUT_MS = 15_000;
const MAX_PAGE_CHARS = 32 * 1024 * 1024;

/** What a broker's exporter last gave, or why it gave nothing. */
export type Scrape = { figures: Record<BrokerMetric, number> } | { problem: string };

interface Page {
  /** On the monotonic clock. */
  at: number;
  exported: Exported;
}

/** Not `fetch`, which refuses an address with a password in it, and repeats that password in its error. */
async function download(url: URL, signal: AbortSignal): Promise<string> {
  const request = (url.protocol === "https:" ? https : http).get(url, { signal });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  request.on("error", () => {});
  let text = "";
  for await (const part of response.setEncoding("utf8")) {
    text += part;
    if (text.length > MAX_PAGE_CHARS) throw new Error("its page is larger than 32 MiB");
  }
  if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`);
  return text;
}

/** A counter that fell belongs to a broker that restarted, so its rate is unknown. */
export function figuresOf(now: Page, before: Page | undefined): Record<BrokerMetric, number> {
  function rate(key: keyof Exported) {
    const growth = now.exported[key] - (before?.exported[key] ?? Number.NaN);
    return growth >= 0 && before ? (growth * 1000) / (now.at - before.at) : Number.NaN;
  }
  const { produceMs, fetchMs, memoryBytes } = now.exported;
  return {
    bytesReceived: rate("bytesIn"),
    bytesOut: rate("bytesOut"),
    produceRequests: rate("produceRequests"),
    fetchRequests: rate("fetchRequests"),
    failedRequests: rate("failures"),
    produceSeconds: produceMs / 1000,
    fetchSeconds: fetchMs / 1000,
    cpuPercent: rate("cpuSeconds") * 100,
    memory: memoryBytes,
  };
}

/** Reads the brokers' Prometheus endpoints beside the samples, since an exporter may take seconds to answer. */
export class Scraper {
  readonly latest = new Map<number, Scrape>();
  private readonly pages = new Map<number, Page>();
  private readonly inFlight = new Map<number, AbortController>();

  /** `{host}` and `{id}` in the address stand for each broker's. */
  constructor(private readonly address: string) {}

  async scrape(brokers: readonly Broker[], intervalMs: number): Promise<void> {
    await Promise.all(
      brokers.map(async ({ id, address, state }) => {
        if (!address || state === "down") this.latest.delete(id);
        else if (!this.inFlight.has(id)) this.latest.set(id, await this.read(id, address.host, intervalMs));
      }),
    );
  }

  stop(): void {
    for (const request of this.inFlight.values()) request.abort();
  }

  private async read(id: number, host: string, intervalMs: number): Promise<Scrape> {
    const address = this.address
      .replaceAll("{host}", host.includes(":") ? `[${host}]` : host)
      .replaceAll("{id}", String(id));
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url) return { problem: "The metrics address is not a URL." };
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
    this.inFlight.set(id, request);
    try {
      const page = { at: performance.now(), exported: readExported(await download(url, request.signal)) };
      if (Object.values(page.exported).every(Number.isNaN)) throw new Error("it has none of Kafka's series");
      const before = this.pages.get(id);
      const isRecent = before && !isLongSilence(page.at - before.at - TIMEOUT_MS, intervalMs);
      this.pages.set(id, page);
      return { figures: figuresOf(page, isRecent ? before : undefined) };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      return { problem: `${url.host}: ${request.signal.aborted ? "no answer in time" : (code ?? message)}` };
    } finally {
      clearTimeout(timer);
      this.inFlight.delete(id);
    }
  }
}
