import { monitorEventLoopDelay } from "node:perf_hooks";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { BlockStore, keyOf } from "@/lib/history/block-store";
import type { Subject } from "@/lib/history/frame";
import { History } from "@/lib/history/history";
import type { Points } from "@/lib/history/points";
import type { SampleTable, Signal } from "@/lib/history/sample";
import { blockStarts, floorTo, SAMPLES, TIERS, type Tier } from "@/lib/history/tiers";

const RETENTION_MS = 30 * 86_400_000;
const INTERVAL_MS = 5000;
const RECORDED_MS = 10 * 60_000;

const namesOf = (kind: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${kind}-${index}`);
const NAMES = { topic: namesOf("topic", 3000), group: namesOf("group", 2000) };
export const SUBJECTS = (["topic", "group"] as const).flatMap((kind) =>
  NAMES[kind].map((name): Subject => ({ kind, name })),
);

/** Every figure that moves with traffic is noise, the worst case for the size. */
const noise = () => Math.random() * 1e6;
const none = () => 0;
const SHARED = { messagesIn: noise, consumed: noise, lag: noise, lagSeconds: noise };
const FIGURES = {
  topic: {
    ...SHARED,
    bytesIn: noise,
    size: noise,
    offlinePartitions: none,
    underReplicated: none,
  },
  group: { ...SHARED, status: () => Math.floor(Math.random() * 10), secondsUntilLoss: noise },
};
type Kind = keyof typeof FIGURES;

function floats(length: number, next: () => number) {
  const values = new Float32Array(length);
  for (let index = 0; index < length; index++) values[index] = next();
  return values;
}

function randomBlock(kind: Kind, { stepMs, blockMs }: Tier, start: number): Points {
  const length = blockMs / (stepMs || INTERVAL_MS);
  const columns = Object.entries(FIGURES[kind]).map(
    ([signal, next]) =>
      [signal as Signal, { mean: floats(length, next), peak: floats(length, next) }] as const,
  );
  return {
    times: Array.from({ length }, (_, index) => start + (index * blockMs) / length),
    columns: new Map(columns),
  };
}

function randomTable(kind: Kind): SampleTable {
  const columns = Object.entries(FIGURES[kind]).map(([signal, next]) => [
    signal,
    floats(NAMES[kind].length, next),
  ]);
  return { names: NAMES[kind], metrics: Object.fromEntries(columns) };
}

/** Writes the blocks that 30 days of sampling up to `until` would have left. */
async function writeBlocks(database: Database, scope: string, until: number) {
  const blocks = new BlockStore(database, scope, new AbortController().signal);
  const kinds = new Map(SUBJECTS.map((subject) => [keyOf(subject), subject.kind as Kind]));
  for (const tier of TIERS) {
    const end = floorTo(until, tier.blockMs);
    for (const start of blockStarts(tier, until - Math.min(tier.keepMs, RETENTION_MS), end)) {
      await blocks.write(tier, start, kinds.keys(), 150, async (keys) =>
        keys.map((key) => randomBlock(kinds.get(key) as Kind, tier, start)),
      );
    }
    await database.run((db) => db.historyScope.update({ where: { id: scope }, data: { [tier.until]: end } }));
  }
}

/**
 * Gives the embedded cluster 30 days of history. The last minutes go through the recorder, as samples do:
 * returns what that costs, as a share of a core at one sample in 5 s, and the longest that it held the thread.
 */
export async function fillHistory(database: Database, clusterId: string) {
  const { owner } = await database.run((db) => db.historyScope.findFirstOrThrow());
  const from = floorTo(Date.now() - RECORDED_MS, SAMPLES.blockMs);
  await writeBlocks(database, digest(owner, clusterId), from);

  const history = new History({
    database,
    owners: new Map([["local", owner]]),
    holder: () => "us",
    retentionMs: RETENTION_MS,
    sampleIntervalMs: INTERVAL_MS,
    onError: (error) => {
      throw error;
    },
  });
  const empty = { names: [], metrics: {} };
  const tables = { cluster: empty, broker: empty, topic: randomTable("topic"), group: randomTable("group") };
  const delays = monitorEventLoopDelay({ resolution: 1 });
  const cpuBefore = process.cpuUsage();
  delays.enable();
  let time = from;
  for (; time < Date.now(); time += INTERVAL_MS)
    await history.record({ cluster: "local", clusterId, time, tables });
  delays.disable();
  const { user, system } = process.cpuUsage(cpuBefore);
  await history.stop();
  return { coreShare: (user + system) / 1000 / (time - from), stallMs: delays.percentile(99) / 1e6 };
}
