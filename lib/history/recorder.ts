import type { Mark } from "@/lib/contract/history";
import { BackgroundJob } from "@/lib/db/background-job";
import type { Database } from "@/lib/db/database";
import { unlessExists } from "@/lib/db/errors";
import type { Holder } from "@/lib/db/leases";
import { BlockStore } from "./block-store";
import { Journal } from "./journal";
import { writeMarks } from "./marks";
import type { HistorySample } from "./sample";
import { floorTo, SAMPLES, TIERS, type Tier, type Watermarks } from "./tiers";

/** Samples stay in memory at least this long, for the sparklines. */
export const RECENT_MS = 5 * 60_000;
const MAX_MARKS_PER_SAMPLE = 100;
const MAX_WAITING_MARKS = 10_000;

export interface RecorderOptions {
  database: Database;
  scope: string;
  owner: string;
  holder: () => Holder;
  signal: AbortSignal;
  onError: (error: unknown) => void;
}

/** Stores one cluster's samples and folds them into blocks. Work that fails is tried again with the next sample. */
export class Recorder {
  readonly scope: string;
  readonly journal: Journal;
  readonly blocks: BlockStore;
  /** Below its watermark a tier is complete; above it, readers use the next finer one. */
  watermarks: Watermarks = { samplesUntil: 0, minutesUntil: 0, halfHoursUntil: 0 };
  #marks: { mark: Mark; observed: boolean }[] = [];
  #loading?: Promise<void>;
  #now = Date.now();
  #caughtUp = false;
  // Two jobs, so that a long fold does not hold back the journal.
  readonly #writing: BackgroundJob;
  readonly #folding: BackgroundJob;

  constructor(private readonly options: RecorderOptions) {
    const { database, scope, signal, onError } = options;
    this.scope = scope;
    this.journal = new Journal(database, scope);
    this.blocks = new BlockStore(database, scope, signal);
    this.#writing = new BackgroundJob(() => this.#write(), onError);
    this.#folding = new BackgroundJob(() => this.#fold(), onError);
  }

  async record(sample: HistorySample) {
    this.#now = sample.time;
    this.journal.add(sample);
    for (const mark of sample.marks?.slice(0, MAX_MARKS_PER_SAMPLE) ?? []) this.#queue(mark, true);
    await this.#writing.request();
    await this.#folding.request();
  }

  /** For a change made through this instance, which no other instance knows of. */
  mark(mark: Mark) {
    this.#queue(mark, false);
    return this.#writing.request();
  }

  async idle() {
    await this.#writing.idle;
    await this.#folding.idle;
  }

  /** Reads what earlier runs stored, once. */
  load(): Promise<void> {
    this.#loading ??= this.#load().catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  async #load() {
    const { database, scope: id, owner } = this.options;
    const startedAt = Date.now();
    await database.run(async ({ historyScope }) => {
      if ((await historyScope.updateMany({ where: { id }, data: { startedAt } })).count > 0) return;
      await unlessExists(historyScope.createMany({ data: { id, owner, startedAt, ...this.watermarks } }));
    });
    await this.#readWatermarks();
    await this.journal.load(this.#now);
  }

  #queue(mark: Mark, observed: boolean) {
    if (this.#marks.length < MAX_WAITING_MARKS) this.#marks.push({ mark, observed });
  }

  async #readWatermarks() {
    const select = { samplesUntil: true, minutesUntil: true, halfHoursUntil: true };
    this.watermarks = await this.options.database.run((db) =>
      db.historyScope.findUniqueOrThrow({ where: { id: this.scope }, select }),
    );
  }

  async #setWatermark(tier: Tier, time: number) {
    const data = { [tier.until]: time };
    await this.options.database.run((db) => db.historyScope.updateMany({ where: { id: this.scope }, data }));
    this.watermarks = { ...this.watermarks, ...data };
  }

  async #write() {
    await this.load();
    const holder = this.options.holder();
    if (holder === "unknown") return;
    if (holder === "us") await this.journal.write();
    else {
      this.journal.skip();
      this.#marks = this.#marks.filter(({ observed }) => !observed);
    }
    while (this.#marks.length > 0) {
      const marks = this.#marks.slice(0, MAX_MARKS_PER_SAMPLE).map(({ mark }) => mark);
      await writeMarks(this.options.database, this.scope, marks);
      this.#marks.splice(0, marks.length);
    }
  }

  async #fold() {
    const now = this.#now;
    if (this.watermarks.samplesUntil === floorTo(now, SAMPLES.blockMs) && this.#caughtUp) return;
    this.#caughtUp = false;
    await this.load();
    await this.#readWatermarks();
    if (this.options.holder() === "us") {
      await this.#foldFrames(now);
      await this.#foldBlocks(TIERS[0], TIERS[1]);
      await this.#foldBlocks(TIERS[1], TIERS[2]);
      await this.#deleteFolded(now);
    }
    const keepFrom = Math.min(this.watermarks.samplesUntil, now - RECENT_MS);
    this.journal.keepOnly(({ time }) => time >= keepFrom);
    this.#caughtUp = TIERS.every((tier) => this.watermarks[tier.until] === floorTo(now, tier.blockMs));
  }

  async #foldFrames(now: number) {
    const until = floorTo(now, SAMPLES.blockMs);
    const due = this.journal.frames.filter(
      ({ time }) => time >= this.watermarks.samplesUntil && time < until,
    );
    for (const start of new Set(due.map(({ time }) => floorTo(time, SAMPLES.blockMs)))) {
      const frames = due.filter(({ time }) => floorTo(time, SAMPLES.blockMs) === start);
      await this.blocks.foldFrames(start, frames);
    }
    await this.#setWatermark(SAMPLES, until);
  }

  async #foldBlocks(source: Tier, tier: Tier) {
    const until = floorTo(this.watermarks[source.until], tier.blockMs);
    while (this.watermarks[tier.until] !== until) {
      const first = await this.blocks.firstStart(source, this.watermarks[tier.until], until);
      if (first === undefined) return this.#setWatermark(tier, until);
      const start = floorTo(first, tier.blockMs);
      await this.blocks.foldBlocks(source, tier, start);
      await this.#setWatermark(tier, start + tier.blockMs);
    }
  }

  /** Each tier keeps more than a block of the next, so whatever is old enough to go has been folded. */
  async #deleteFolded(now: number) {
    const where = { scope: this.scope, time: { lt: floorTo(now - RECENT_MS, SAMPLES.blockMs) } };
    await this.options.database.run((db) => db.historyJournal.deleteMany({ where }));
    await this.blocks.deleteUntil(TIERS[0], now - TIERS[0].keepMs);
    await this.blocks.deleteUntil(TIERS[1], now - TIERS[1].keepMs);
  }
}
