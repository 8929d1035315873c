import assert from "node:assert/strict";
import { execa } from "execa";
import { createTopics, deleteTopics, recordCount } from "../support/bulk-load";
import { goProgram } from "../support/clients/programs";
import { poll } from "../support/poll";
import { withCpu } from "../support/usage";
import type { Contestant } from "./contestants";

export interface TopicPlan {
  partitions?: number;
  replicas?: number;
  configs?: Record<string, string>;
  /** The number of offsets that the work must leave. */
  records?: number;
}

let passCount = 0;

/** Does one piece of work on a new topic, and checks what it left there. */
export async function onNewTopic<Result>(
  broker: Contestant,
  plan: TopicPlan,
  work: (topic: string) => Promise<Result>,
) {
  const { partitions = 1, replicas, configs, records } = plan;
  const topic = `pass-${passCount++}`;
  await createTopics(broker.port, [topic], partitions, configs, replicas);
  const result = await work(topic);
  if (records !== undefined) {
    // A transaction's marker may follow its answer.
    const count = () => recordCount(broker.port, [topic], partitions);
    assert.equal(await poll(count, (found) => found >= records), records);
  }
  // The next pass must not pay for writing this one out, or for the page cache that it holds.
  await deleteTopics(broker.port, [topic]);
  await poll(
    () => execa("find", [broker.dataDir, "-name", `${topic}-*`], { reject: false }),
    ({ stdout }) => stdout === "",
  );
  await execa("sync");
  return result;
}

export type LoadSettings = Record<string, string | number>;

/** Runs an action of e2e/support/clients/go/load.go. Its client leaves more of the cores to the broker than Java's. */
export async function load(
  broker: Pick<Contestant, "bootstrapServers" | "pids">,
  action: string,
  settings: LoadSettings,
) {
  const [program, args] = await goProgram("load");
  const all = {
    ACTION: action,
    BOOTSTRAP: broker.bootstrapServers.split(",")[0],
    COMPRESSION: "none",
    ...settings,
  };
  const env = Object.fromEntries(Object.entries(all).map(([name, value]) => [name, String(value)]));
  return withCpu(
    broker.pids(),
    async (): Promise<Record<"rate" | "p99Ms" | "elapsedMs", number>> =>
      JSON.parse((await execa(program, args, { env, timeout: 300_000 })).stdout),
  );
}
