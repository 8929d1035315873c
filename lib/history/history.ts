import type { Mark, Series } from "@/lib/contract/history";
import type { Metric, SeriesKind } from "@/lib/contract/series";
import { BackgroundJob } from "@/lib/db/background-job";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import type { Holder } from "@/lib/db/leases";
import { keyOf } from "./block-store";
import { toChart } from "./chart";
import { pointsOf, type Subject } from "./frame";
import { readMarks } from "./marks";
import { concatenate, type Points, slice } from "./points";
import { Recorder } from "./recorder";
import { deleteHistoryBefore } from "./retention";
import type { HistorySample } from "./sample";
import { type Part, sumOfParts } from "./sum";
import { floorTo, SAMPLES, TIERS, type Tier } from "./tiers";
import { trendOf } from "./trend";

const SWEEP_MS = 3_600_000;

export interface HistoryOptions {
  database: Database;
  /** By cluster name: the key under which instances that share the database know the cluster. */
  owners: Map<string, string>;
  holder: (owner: string) => Holder;
  retentionMs: number;
  sampleIntervalMs: number;
  onError: (error: unknown) => void;
}

/** The series of every cluster. docs/history.md describes how they are stored. */
export class History {
  readonly #recorders = new Map<string, Recorder>();
  readonly #stopping = new AbortController();
  readonly #sweep: BackgroundJob;
  #sweptAt = 0;

  constructor(private readonly options: HistoryOptions) {
    const { database, retentionMs } = options;
    const sweep = () => deleteHistoryBefore(database, this.#sweptAt - retentionMs, this.#stopping.signal);
    this.#sweep = new BackgroundJob(sweep, (error) => this.#report(error));
  }

  /** Charts show the sample at once. The promise is for the background work, and never rejects. */
  async record(sample: HistorySample) {
    await this.#recorderOf(sample.cluster, sample.clusterId).record(sample);
    if (Math.abs(sample.time - this.#sweptAt) < SWEEP_MS) return;
    this.#sweptAt = sample.time;
    await this.#sweep.request();
  }

  /** Reads a chart of each cluster, so that no user's waits for the journal to be read back or a query to compile. */
  async warmUp() {
    const now = Date.now();
    const chartOf = (cluster: string) =>
      this.series(cluster, { kind: "broker", name: "" }, now - TIERS[1].keepMs, now);
    await Promise.allSettled([...this.#recorders.keys()].map(chartOf));
  }

  mark(cluster: string, mark: Mark) {
    void this.#recorders.get(cluster)?.mark(mark);
  }

  /** The last five minutes for a sparkline, from memory. */
  trend(cluster: string, kind: SeriesKind, name: string, metric: Metric): (number | null)[] {
    return trendOf(this.#recorders.get(cluster)?.journal.frames ?? [], kind, name, metric);
  }

  /** With `parts`, the subject's own figures are replaced by the sums of theirs. */
  async series(cluster: string, subject: Subject, from: number, to: number, parts?: Part[]): Promise<Series> {
    const { database, sampleIntervalMs } = this.options;
    const age = Date.now() - from;
    const tier = TIERS.find(({ keepMs }) => age <= keepMs + SAMPLES.blockMs) ?? TIERS[2];
    const chart = (points: Points) => ({ from, to, ...toChart(points, tier, to - from, sampleIntervalMs) });
    const pointsFrom = async (read: (subjects: Subject[]) => Promise<Points[]>) => {
      const own = (await read([subject]))[0] as Points;
      return parts ? sumOfParts(own, parts, read) : own;
    };
    try {
      const points = await pointsFrom((subjects) => this.read(cluster, subjects, tier, from, to));
      const scope = this.#recorders.get(cluster)?.scope;
      const marks = scope ? await readMarks(database, scope, subject, from, to) : [];
      return { ...chart(points), marks, partial: false };
    } catch (error) {
      if (!(error instanceof DatabaseUnavailableError)) throw error;
      const frames = this.#recorders.get(cluster)?.journal.frames ?? [];
      const recent = async (subjects: Subject[]) =>
        subjects.map((one) => slice(pointsOf(frames, one), from, to + 1));
      return { ...chart(await pointsFrom(recent)), marks: [], partial: true };
    }
  }

  /** Each subject's points from `tier` as far as it is complete, then from the finer ones, then from memory. */
  async read(cluster: string, subjects: Subject[], tier: Tier, from: number, to: number): Promise<Points[]> {
    const recorder = this.#recorders.get(cluster) ?? (await this.#lastRecorderOf(cluster));
    if (!recorder) return subjects.map(() => concatenate([]));
    await recorder.load();
    const { watermarks, journal } = recorder;
    const { frames } = journal;
    const keys = subjects.map(keyOf);
    const stretches: Points[][] = [];
    let cursor = floorTo(Math.max(from, Date.now() - this.options.retentionMs), tier.stepMs || 1);
    for (const finer of TIERS.slice(0, tier.id + 1).reverse()) {
      const end = Math.min(watermarks[finer.until], to + 1);
      // Skipping the empty years before the first block keeps the list of starts short.
      const first =
        cursor < end
          ? await recorder.blocks.firstStart(finer, floorTo(cursor, finer.blockMs), end)
          : undefined;
      if (first !== undefined) {
        const blocks = await recorder.blocks.read(finer, keys, first, end);
        stretches.push(blocks.map((points) => slice(points, cursor, end)));
      }
      cursor = Math.max(cursor, end);
    }
    const recent = frames.filter(({ time }) => time >= cursor && time <= to);
    return subjects.map((subject, index) =>
      concatenate([...stretches.map((stretch) => stretch[index] as Points), pointsOf(recent, subject)]),
    );
  }

  /** Where the monitor keeps what it must not forget in a restart. */
  monitorState(cluster: string) {
    const { database, holder } = this.options;
    return {
      load: async (clusterId: string): Promise<Uint8Array | null> => {
        const where = { id: this.#recorderOf(cluster, clusterId).scope };
        const row = await database.run((db) =>
          db.historyScope.findUnique({ where, select: { monitorState: true } }),
        );
        return row?.monitorState ?? null;
      },
      save: async (clusterId: string, bytes: Uint8Array) => {
        if (holder(this.#ownerOf(cluster)) !== "us") return;
        const recorder = this.#recorderOf(cluster, clusterId);
        await recorder.load();
        const data = { monitorState: bytes as Uint8Array<ArrayBuffer> };
        await database.run((db) => db.historyScope.updateMany({ where: { id: recorder.scope }, data }));
      },
    };
  }

  /** Frees the memory of a cluster that is no longer watched. What is stored stays until it expires. */
  async forget(cluster: string) {
    await this.#recorders.get(cluster)?.idle();
    this.#recorders.delete(cluster);
  }

  /** Finishes writing the journal. A fold stops where it is, and resumes at the next start. */
  async stop() {
    this.#stopping.abort();
    await Promise.all([
      this.#sweep.idle,
      ...[...this.#recorders.values()].map((recorder) => recorder.idle()),
    ]);
  }

  #ownerOf(cluster: string) {
    return this.options.owners.get(cluster) as string;
  }

  #recorderOf(cluster: string, clusterId: string): Recorder {
    const scope = digest(this.#ownerOf(cluster), clusterId);
    const current = this.#recorders.get(cluster);
    return current?.scope === scope ? current : this.#startRecorder(cluster, scope);
  }

  /** A cluster that has been down since the start has told no id, but its last history is worth seeing. */
  async #lastRecorderOf(cluster: string) {
    const where = { owner: this.#ownerOf(cluster) };
    const last = await this.options.database.run((db) =>
      db.historyScope.findFirst({ where, select: { id: true }, orderBy: { startedAt: "desc" } }),
    );
    return this.#recorders.get(cluster) ?? (last && this.#startRecorder(cluster, last.id));
  }

  #startRecorder(cluster: string, scope: string) {
    const { database, holder } = this.options;
    const owner = this.#ownerOf(cluster);
    const { signal } = this.#stopping;
    const onError = (error: unknown) => this.#report(error);
    const recorder = new Recorder({ database, scope, owner, holder: () => holder(owner), signal, onError });
    this.#recorders.set(cluster, recorder);
    return recorder;
  }

  #report(error: unknown) {
    if (!this.#stopping.signal.aborted && !(error instanceof DatabaseUnavailableError))
      this.options.onError(error);
  }
}
