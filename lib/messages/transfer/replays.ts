import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { refusal } from "@/lib/contract/errors";
import type { Replay } from "@/lib/contract/transfers";
import type { Failure, Report } from "@/lib/contract/transfers-fields";

const MAX_RUNNING = 4;
const MAX_ENDED = 100;
const STEPS_PER_SECOND = 10;

type Plan = Pick<
  Replay,
  "fromCluster" | "fromTopic" | "cluster" | "topic" | "startedBy" | "count" | "ratePerSecond"
>;

export interface ReplayWork {
  /** Each step sends at most that many messages. */
  steps(stepSize: number): AsyncIterable<Report>;
  /** Before each further step. It throws if the replay may not go on. */
  check(): Promise<void>;
  explain(error: unknown): Failure;
  onEnd(replay: Replay): Promise<void>;
}

interface Entry {
  replay: Replay;
  stopper: AbortController;
  ended: Promise<void>;
}

/** Steps are evenly spaced, and time lost to a slow cluster is not made up in a burst. */
async function run(replay: Replay, work: ReplayWork, stopped: AbortSignal): Promise<Replay["state"]> {
  let began = performance.now();
  for await (const report of work.steps(Math.ceil(replay.ratePerSecond / STEPS_PER_SECOND))) {
    const dueAt = began + ((report.sent - replay.sent) / replay.ratePerSecond) * 1000;
    Object.assign(replay, report);
    if (replay.sent >= replay.count) break;
    const waitMs = dueAt - performance.now();
    if (waitMs > 0) await delay(waitMs, undefined, { signal: stopped }).catch(() => undefined);
    if (stopped.aborted) return "cancelled";
    began = performance.now();
    await work.check();
  }
  const count = replay.count - replay.sent;
  if (count > 0) throw refusal("RECORDS_DELETED", { topic: replay.fromTopic, count });
  return "done";
}

/** The replays of this process. Each goes on without the request that started it. */
export class Replays {
  private readonly entries = new Map<string, Entry>();

  /** The newest first. */
  list(): Replay[] {
    return [...this.entries.values()].map(({ replay }) => ({ ...replay })).reverse();
  }

  start(plan: Plan, work: ReplayWork): Replay {
    const over = this.list().filter(({ state }) => state !== "running");
    if (this.entries.size - over.length >= MAX_RUNNING) throw refusal("REPLAYS_BUSY", { count: MAX_RUNNING });
    for (const { id } of over.slice(MAX_ENDED)) this.entries.delete(id);

    const begun = { id: randomUUID(), startedAt: Date.now(), endedAt: null, error: null };
    const replay: Replay = { ...plan, ...begun, state: "running", sent: 0, unconfirmed: 0, partitions: [] };
    const end = (state: Replay["state"], error: Failure | null = null) =>
      work.onEnd(Object.assign(replay, { state, error, endedAt: Date.now() }));
    const stopper = new AbortController();
    const ended = run(replay, work, stopper.signal).then(end, (error) => end("failed", work.explain(error)));
    this.entries.set(replay.id, { replay, stopper, ended });
    return { ...replay };
  }

  /** Waits for the step that is on its way, so that the report is final. */
  async cancel(id: string): Promise<Replay> {
    const entry = this.entries.get(id);
    if (!entry) throw refusal("REPLAY_NOT_FOUND");
    entry.stopper.abort();
    await entry.ended;
    return entry.replay;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.cancel(id)));
  }
}
