import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@/lib/db/database";
import { unlessExists } from "@/lib/db/errors";
import {
  bytesOf,
  decodeLayout,
  decodeTables,
  encodeLayout,
  encodeTables,
  type Frame,
  type Layout,
  toFrame,
} from "./frame";
import type { HistorySample } from "./sample";
import { floorTo, SAMPLES } from "./tiers";

/** Samples wait in memory while the database is down. Past this size the oldest are dropped. */
const MAX_BYTES = 256 * 2 ** 20;
const ROWS_PER_READ = 4;

/** A cluster's latest samples: whole in memory for the charts, and a row each in the database for a restart. */
export class Journal {
  frames: Frame[] = [];
  #unwritten: Frame[] = [];
  #lastWritten?: Frame;
  #bytes = 0;

  constructor(
    private readonly database: Database,
    private readonly scope: string,
  ) {}

  add(sample: HistorySample) {
    // After the clock is set back, the samples that now lie ahead of it would break the order.
    if (sample.time <= (this.frames.at(-1)?.time ?? 0)) this.keepOnly(({ time }) => time < sample.time);
    const frame = toFrame(sample, this.frames.at(-1)?.layout);
    this.frames.push(frame);
    this.#unwritten.push(frame);
    this.#bytes += bytesOf(frame);
    if (this.#bytes > MAX_BYTES) this.keepOnly((_, index) => index >= this.frames.length / 20);
  }

  keepOnly(wanted: (frame: Frame, index: number) => boolean) {
    this.frames = this.frames.filter(wanted);
    const kept = new Set(this.frames);
    this.#unwritten = this.#unwritten.filter((frame) => kept.has(frame));
    this.#bytes = this.frames.reduce((total, frame) => total + bytesOf(frame), 0);
  }

  /** Puts the stored samples in front of those taken since the start. */
  async load(before: number) {
    const stored: Frame[] = [];
    let layout: Layout | undefined;
    for (let after = 0, more = true; more; await nextTurn()) {
      const where = { scope: this.scope, time: { gt: after, lt: before } };
      const rows = await this.database.run((db) =>
        db.historyJournal.findMany({ where, orderBy: { time: "asc" }, take: ROWS_PER_READ }),
      );
      for (const { time, names, figures } of rows) {
        if (names) layout = decodeLayout(names);
        if (layout) stored.push({ time, layout, tables: decodeTables(figures, layout) });
        after = time;
      }
      more = rows.length === ROWS_PER_READ;
    }
    const firstOwn = this.frames[0]?.time ?? Number.POSITIVE_INFINITY;
    this.frames = [...stored.filter(({ time }) => time < firstOwn), ...this.frames];
    this.keepOnly(() => true);
  }

  async write() {
    for (let frame = this.#unwritten[0]; frame; frame = this.#unwritten[0]) {
      const { time, layout } = frame;
      const last = this.#lastWritten;
      this.#lastWritten = undefined;
      const follows = last !== undefined && last.time < time;
      if (!follows) {
        // Rows from another instance, or from before the clock was set back, would come between ours.
        const where = { scope: this.scope, time: { gte: time } };
        await this.database.run((db) => db.historyJournal.deleteMany({ where }));
      }
      // Rows are deleted by block, so each block's first row has the names.
      const sameNames = follows && last.layout === layout && last.time >= floorTo(time, SAMPLES.blockMs);
      const names = sameNames ? null : encodeLayout(layout);
      const data = { scope: this.scope, time, names, figures: encodeTables(frame) };
      await this.database.run((db) => unlessExists(db.historyJournal.createMany({ data })));
      this.#lastWritten = frame;
      if (this.#unwritten[0] === frame) this.#unwritten.shift();
      await nextTurn();
    }
  }

  /** Another instance is writing these samples. */
  skip() {
    this.#unwritten = [];
    this.#lastWritten = undefined;
  }
}
