import assert from "node:assert/strict";
import { execa } from "execa";
import { ConfigOperation, ConfigResourceType } from "@/lib/wire/enums";
import { DescribeLogDirs, IncrementalAlterConfigs } from "@/lib/wire/messages";
import { poll } from "../support/poll";
import { ask } from "../support/raw-connection";
import { withCpu } from "../support/usage";
import { alternateWarm, type Contestant, sides, withBoth } from "./contestants";
import { load, onNewTopic } from "./passes";
import { type Scenario, timeMs } from "./report";

const SEGMENT_BYTES = 8 * 2 ** 20;
const RECORD_BYTES = 1_100;

async function sizeOf({ port }: Contestant, topic: string) {
  const { results } = await ask(port, DescribeLogDirs, { topics: [{ topic, partitions: [0] }] });
  return Number(results[0]?.topics.find(({ name }) => name === topic)?.partitions[0]?.partitionSize);
}

/** From switching a full topic to compaction until only its keys and its open segment are left. */
const compact = (broker: Contestant, COUNT: number, KEYS: number) =>
  onNewTopic(
    broker,
    // Kafka drops a reader whose segment it has replaced and already deleted.
    { records: COUNT, configs: { "segment.bytes": String(SEGMENT_BYTES), "file.delete.delay.ms": "5000" } },
    async (TOPIC) => {
      await load(broker, "stream", { TOPIC, COUNT, KEYS, ACKS: 1, BATCH_BYTES: 64 * 1024 });
      await execa("sync");
      const configs = [{ name: "cleanup.policy", configOperation: ConfigOperation.Set, value: "compact" }];
      const resources = [{ resourceType: ConfigResourceType.Topic, resourceName: TOPIC, configs }];
      const result = await withCpu(broker.pids(), async () => ({
        elapsedMs: await timeMs(async () => {
          await ask(broker.port, IncrementalAlterConfigs, { resources, validateOnly: false });
          await poll(
            () => sizeOf(broker, TOPIC),
            (size) => size < KEYS * RECORD_BYTES + SEGMENT_BYTES,
            25,
          );
        }),
      }));
      const { stdout } = await execa("kcat", [
        "-b",
        broker.bootstrapServers,
        "-Cqe",
        "-t",
        TOPIC,
        "-f",
        "%k\\n",
      ]);
      assert.equal(new Set(stdout.split("\n")).size, KEYS);
      return result;
    },
  );

export const compaction: Scenario = ({ runs, scaled }) =>
  withBoth(
    () => ({ settings: { "log.cleaner.backoff.ms": "50" } }),
    async (brokers) => {
      const results = await alternateWarm(runs, (name) =>
        compact(brokers[name], scaled(500_000), scaled(50_000)),
      );
      return [
        {
          work: "Compacting 500,000 records to 50,000",
          unit: "ms",
          ...sides(results, "elapsedMs"),
          target: 1,
        },
        { work: "Compacting: broker CPU", unit: "s", ...sides(results, "cpuSeconds"), target: 1 },
      ];
    },
  );
