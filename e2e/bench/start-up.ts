import { setTimeout as delay } from "node:timers/promises";
import { createTopics, writeToEveryPartition } from "../support/bulk-load";
import { alternate, sides, usage, withBroker } from "./contestants";
import type { Scenario } from "./report";

const IDLE_MS = 2_000;

export const startUp: Scenario = async ({ runs }) => {
  const results = await alternate(runs, (name) =>
    withBroker(name, async (broker) => {
      const startedMs = performance.now();
      await broker.start();
      await createTopics(broker.port, ["first"], 1);
      await writeToEveryPartition(broker.port, ["first"], 1, 1);
      const elapsedMs = performance.now() - startedMs;

      await delay(IDLE_MS);
      return { elapsedMs, ...usage(broker) };
    }),
  );
  return [
    { work: "Start to the first acknowledged record", unit: "ms", ...sides(results, "elapsedMs") },
    { work: "Memory, idle", unit: "MB", ...sides(results, "residentMb") },
  ];
};
