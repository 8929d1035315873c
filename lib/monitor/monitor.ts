import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import type { ClusterProblem } from "@/lib/contract/clusters";
import { KafkaClient } from "@/lib/kafka/client";
import { ConnectionError } from "@/lib/kafka/errors";
import type { Security } from "@/lib/kafka/security/settings";
import { Analyst } from "./analyst";
import { runProbes } from "./probes";
import { readCluster } from "./read-cluster";
import { RetentionCache } from "./retention";
import { Scraper } from "./scraper";
import type { Snapshot } from "./snapshot";
import { isLongSilence } from "./tick";
import { TimelineKeeper, type TimelineStorage } from "./timeline-keeper";

/** Sampling takes at most a fifth of the time. The fastest of the last few counts, so one time-out does not. */
const SPACING_FACTOR = 5;
const SPACING_SAMPLES = 3;
const MAX_SPACING_MS = 60_000;
/** Where a sample is this cheap, what probes find is shown at once instead of at the next sample. */
const CHEAP_SAMPLE_MS = 50;
const CHANGE_WAIT_MS = 5_000;
const CHANGE_POLL_MS = 25;

const EMBEDDED_ADVICE = "Give the dashboard its TLS and SASL settings with --client-config local=FILE.";

export interface MonitorOptions {
  name: string;
  bootstrapServers: string;
  security?: Security | undefined;
  embedded: boolean;
  readOnly?: boolean | undefined;
  /** A JMX exporter's address, in which `{host}` and `{id}` stand for each broker's. */
  metricsUrl?: string | undefined;
  /** The ensemble's `host:port` list. */
  zookeeper?: string | undefined;
  sampleIntervalMs: number;
  log: Pick<Logger, "info" | "warn" | "error">;
  /** After every periodic attempt, failed ones included. */
  onSample?: (monitor: Monitor) => void;
  /** Keeps the thinned end offsets across a restart. */
  state?: TimelineStorage;
}

/** Samples one cluster from its creation until `stop()`, and holds the latest snapshot. */
export class Monitor {
  /** The last good one. */
  snapshot: Snapshot | null = null;
  /** Why the last attempt failed; null if it worked. */
  problem: ClusterProblem | null = null;
  /** How long the last good periodic sample took, from its first request to its snapshot. */
  sampleSeconds = Number.NaN;
  /** For changes and live reads, on connections that sampling does not hold up. */
  readonly client: KafkaClient;
  readonly firstAttempt: Promise<void>;

  private readonly retention = new RetentionCache();
  private readonly stopping = new AbortController();
  private readonly recentMs: number[] = Array(SPACING_SAMPLES).fill(0);
  private readonly timelines: TimelineKeeper;
  private readonly scraper: Scraper | undefined;
  private readonly running: Promise<void>;
  private analyst: Analyst | undefined;
  /** Samples run one at a time. */
  private queue: Promise<unknown> = Promise.resolve();
  private queuedReread: Promise<void> | undefined;
  private probing = false;
  private sampledAt = Number.NaN;

  constructor(readonly options: MonitorOptions) {
    const { bootstrapServers, security } = options;
    this.client = KafkaClient.create({ bootstrapServers, security });
    this.scraper = options.metricsUrl ? new Scraper(options.metricsUrl) : undefined;
    this.timelines = new TimelineKeeper(options.state, (error) =>
      options.log.warn(`The end offsets of ${options.name} could not be stored or loaded: ${error}`),
    );
    this.firstAttempt = this.takeTurn();
    this.running = this.run();
  }

  get name(): string {
    return this.options.name;
  }

  /** The configured interval, or longer while samples are slow. */
  get intervalMs(): number {
    const spacing = Math.min(SPACING_FACTOR * Math.min(...this.recentMs), MAX_SPACING_MS);
    return Math.max(this.options.sampleIntervalMs, Math.round(spacing));
  }

  /** The snapshot is no longer the cluster's present state. */
  get stale(): boolean {
    return this.problem !== null || isLongSilence(performance.now() - this.sampledAt, this.intervalMs);
  }

  /**
   * Reads the cluster again until the snapshot shows a change that was just made, which takes a moment to reach
   * every broker. The change has happened either way, so after a few seconds this gives up quietly.
   */
  async showChange(isVisible: (snapshot: Snapshot) => boolean, ...topics: string[]): Promise<void> {
    const deadline = performance.now() + CHANGE_WAIT_MS;
    const timeUp = delay(CHANGE_WAIT_MS, undefined, { ref: false });
    while (performance.now() < deadline && !this.stopping.signal.aborted) {
      for (const topic of topics) this.retention.forget(topic);
      await Promise.race([this.reread(), timeUp]);
      if (this.problem || (this.snapshot && isVisible(this.snapshot))) return;
      await delay(CHANGE_POLL_MS);
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.client.close();
    this.scraper?.stop();
    await this.running;
    await this.enqueue(() => this.timelines.save(this.analyst));
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    let startedAt = performance.now();
    await this.firstAttempt;
    while (!signal.aborted) {
      // After a slow attempt the next still waits a little, since rates over a moment are only noise.
      const waitMs = Math.max(startedAt + this.intervalMs - performance.now(), this.intervalMs / 2);
      await delay(waitMs, undefined, { signal }).catch(() => {});
      startedAt = performance.now();
      await this.takeTurn();
    }
  }

  private takeTurn(): Promise<void> {
    return this.enqueue(async () => {
      await this.sample(true);
      if (this.stopping.signal.aborted) return;
      this.options.onSample?.(this);
      this.inBackground(this.probe());
      if (this.scraper) this.inBackground(this.scraper.scrape(this.snapshot?.brokers ?? [], this.intervalMs));
      if (this.timelines.isDue) this.inBackground(this.timelines.save(this.analyst));
    });
  }

  /** Callers that come before it has begun share one. */
  private reread(): Promise<void> {
    this.queuedReread ??= this.enqueue(() => {
      this.queuedReread = undefined;
      return this.sample(false);
    });
    return this.queuedReread;
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work).catch((err) => this.logFault(err));
    this.queue = done;
    return done;
  }

  private inBackground(work: Promise<void>): void {
    work.catch((err) => this.logFault(err));
  }

  private logFault(err: unknown): void {
    this.options.log.error({ err, cluster: this.name }, "The monitor met an error");
  }

  private async sample(periodic: boolean): Promise<void> {
    const startedAt = performance.now();
    try {
      const reading = await readCluster(
        this.client,
        this.retention,
        this.analyst?.stableOffsetsWanted ?? new Map(),
      );
      // Closed connections make every broker look dead.
      if (this.stopping.signal.aborted) return;
      if (this.analyst?.clusterId !== reading.clusterId) {
        this.analyst = new Analyst(reading.clusterId);
        await this.timelines.restore(this.analyst, reading);
      }
      reading.scrapes = this.scraper?.latest;
      this.snapshot = await this.analyst.digest(reading, this.intervalMs, periodic);
    } catch (error) {
      if (!this.stopping.signal.aborted) this.noteProblem(error);
      return;
    }
    if (this.problem) this.options.log.info(`The cluster ${this.name} answers again.`);
    this.problem = null;
    this.sampledAt = performance.now();
    if (!periodic) return;
    this.sampleSeconds = (this.sampledAt - startedAt) / 1000;
    this.recentMs.push(this.sampledAt - startedAt);
    this.recentMs.shift();
  }

  private noteProblem(error: unknown): void {
    const { log, bootstrapServers } = this.options;
    const failure = error instanceof ConnectionError ? error : undefined;
    const advice = this.options.embedded && failure && failure.step !== "tcp" ? ` ${EMBEDDED_ADVICE}` : "";
    const detail = failure ? failure.message + advice : `Its answers could not be used: ${error}`;
    if (!this.problem && failure) log.warn(`The cluster ${this.name} is not answering: ${detail}`);
    else if (!this.problem) this.logFault(error);
    const since = this.problem?.since ?? Date.now();
    this.problem = {
      code: failure?.problem ?? "failed",
      address: failure?.address ?? bootstrapServers,
      detail,
      since,
    };
  }

  /** Probes may be throttled for many seconds, so nothing waits for them. */
  private async probe(): Promise<void> {
    const requests = this.analyst?.probes ?? [];
    if (this.probing || this.problem || requests.length === 0) return;
    this.probing = true;
    const learnt = await runProbes(this.client.lane("probes"), requests, performance.now()).finally(() => {
      this.probing = false;
    });
    if (learnt && this.sampleSeconds * 1000 < CHEAP_SAMPLE_MS) await this.reread();
  }
}
