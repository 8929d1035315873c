import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { type Frame, pointsOf, type Subject, subjectsOf } from "./frame";
import { concatenate, decodeBlock, encodeBlock, type Points, rollUp } from "./points";
import { blockStarts, SAMPLES, type Tier } from "./tiers";

/** Rows read or written between two turns of the event loop: about 5 ms of work. */
const ROWS_PER_SLICE = 24;
const ROWS_PER_DELETE = 500;

export const keyOf = ({ kind, name }: Subject) => digest(kind, name);

/** The stored blocks of one cluster. A block is written once and never changed. */
export class BlockStore {
  constructor(
    private readonly database: Database,
    private readonly scope: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Each subject's points in the blocks that overlap the range. */
  async read(tier: Tier, subjects: string[], from: number, to: number): Promise<Points[]> {
    // Naming each start makes the read a few probes of the primary key.
    const start = { in: blockStarts(tier, from, to) };
    const rows = await this.database.run((db) =>
      db.historyBlock.findMany({
        where: { scope: this.scope, tier: tier.id, start, subject: { in: subjects } },
        select: { start: true, subject: true, points: true },
        orderBy: { start: "asc" },
      }),
    );
    return subjects.map((subject) =>
      concatenate(
        rows.filter((row) => row.subject === subject).map((row) => decodeBlock(row.points, tier, row.start)),
      ),
    );
  }

  /** The start of the tier's first block in the range. */
  async firstStart(tier: Tier, from: number, to: number): Promise<number | undefined> {
    const where = { scope: this.scope, tier: tier.id, start: { gte: from, lt: to } };
    const row = await this.database.run((db) =>
      db.historyBlock.findFirst({ where, select: { start: true }, orderBy: { start: "asc" } }),
    );
    return row?.start;
  }

  /** Turns one block's frames into a row for each subject. */
  async foldFrames(start: number, frames: Frame[]) {
    const subjects = new Map<string, Subject>();
    for (const subject of subjectsOf(frames)) {
      if (subjects.set(keyOf(subject), subject).size % 500 === 0) await nextTurn();
    }
    await this.write(SAMPLES, start, subjects.keys(), ROWS_PER_SLICE, async (keys) =>
      keys.map((key) => pointsOf(frames, subjects.get(key) as Subject)),
    );
  }

  /** Makes one block of `tier` from the finer blocks that it covers. */
  async foldBlocks(source: Tier, tier: Tier, start: number) {
    const end = start + tier.blockMs;
    const sourceStarts = blockStarts(source, start, end);
    const subjects = new Set<string>();
    for (const sourceStart of sourceStarts) {
      for await (const keys of this.#subjects(source, sourceStart)) for (const key of keys) subjects.add(key);
    }
    const perSlice = Math.ceil((4 * ROWS_PER_SLICE) / sourceStarts.length);
    await this.write(tier, start, subjects, perSlice, async (keys) =>
      (await this.read(source, keys, start, end)).map((points) => rollUp(points, tier.stepMs)),
    );
  }

  /** Skips rows that exist, so a fold that was cut short resumes, and a clock set back overwrites nothing. */
  async write(
    tier: Tier,
    start: number,
    subjects: Iterable<string>,
    perSlice: number,
    pointsFor: (subjects: string[]) => Promise<Points[]>,
  ) {
    const missing = new Set(subjects);
    for await (const keys of this.#subjects(tier, start)) for (const key of keys) missing.delete(key);
    // In key order, rows are appended to the index instead of splitting its pages.
    const ordered = [...missing].sort();
    for (let first = 0; first < ordered.length; first += perSlice) {
      const keys = ordered.slice(first, first + perSlice);
      const data = (await pointsFor(keys)).map((points, index) => ({
        scope: this.scope,
        tier: tier.id,
        start,
        subject: keys[index] as string,
        points: encodeBlock(points, tier, start),
      }));
      await this.database.run((db) => db.historyBlock.createMany({ data }));
      await this.#pause();
    }
  }

  /** Deletes the tier's blocks that end by `time`. */
  async deleteUntil(tier: Tier, time: number) {
    for (;;) {
      const start = await this.firstStart(tier, 0, time - tier.blockMs + 1);
      if (start === undefined) return;
      for await (const keys of this.#subjects(tier, start)) {
        const where = { scope: this.scope, tier: tier.id, start, subject: { lte: keys.at(-1) } };
        await this.database.run((db) => db.historyBlock.deleteMany({ where }));
      }
    }
  }

  /** The subjects of one block, in slices. */
  async *#subjects(tier: Tier, start: number) {
    for (let after = ""; ; await this.#pause()) {
      const rows = await this.database.run((db) =>
        db.historyBlock.findMany({
          where: { scope: this.scope, tier: tier.id, start, subject: { gt: after } },
          select: { subject: true },
          orderBy: { subject: "asc" },
          take: ROWS_PER_DELETE,
        }),
      );
      const keys = rows.map(({ subject }) => subject);
      if (keys.length > 0) yield keys;
      if (keys.length < ROWS_PER_DELETE) return;
      after = keys.at(-1) as string;
    }
  }

  #pause() {
    return nextTurn(undefined, { signal: this.signal });
  }
}
