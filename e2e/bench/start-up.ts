import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SIGN_IN_PATH } from "@/lib/contract/paths";
import { startBackground } from "../support/background";
import { createTopics, writeToEveryPartition } from "../support/bulk-load";
import { freePort } from "../support/network";
import { OSPREY_BIN } from "../support/osprey";
import { usage } from "../support/usage";
import { fetchWhole } from "./answer-times";
import { alternate, sides, withBroker } from "./contestants";
import { repeat, type Scenario, timeMs } from "./report";
import { cpuPercentOf } from "./watching";

const SETTLING_MS = 2_000;
/** V8 compacts its heap once, about half a minute after a start. */
const QUIETING_MS = 45_000;

/** The whole product, on an empty data folder. */
async function firstPage(idleRuns: number) {
  const dataDir = await mkdtemp(join(tmpdir(), "osprey-bench-"));
  const port = await freePort();
  const flags = ["--data-dir", dataDir, "--port", String(port), "--broker-port", String(await freePort())];
  const startedMs = performance.now();
  const server = startBackground(process.execPath, [OSPREY_BIN, ...flags], { DATABASE_URL: "" });
  try {
    await server.waitUntil("it was ready", () => server.output().includes("Osprey is ready"), 2);
    await fetchWhole(`http://127.0.0.1:${port}${SIGN_IN_PATH}`, "");
    const elapsedMs = performance.now() - startedMs;
    if (idleRuns > 0) await delay(QUIETING_MS);
    return { elapsedMs, cpuPercent: await repeat(idleRuns, () => cpuPercentOf([server.pid])) };
  } finally {
    await server.kill();
    await rm(dataDir, { recursive: true, force: true });
  }
}

export const startUp: Scenario = async ({ runs }) => {
  const results = await alternate(runs, (name) =>
    withBroker(name, async (broker) => {
      const elapsedMs = await timeMs(async () => {
        await broker.start();
        await createTopics(broker.port, ["first"], 1);
        await writeToEveryPartition(broker.port, ["first"], 1, 1);
      });
      await delay(SETTLING_MS);
      const { residentMb } = usage(...broker.pids());
      return {
        elapsedMs,
        residentMb,
        cpuPercent: name === "osprey" ? await cpuPercentOf(broker.pids()) : 0,
      };
    }),
  );
  const pages = await repeat(runs, (run) => firstPage(run === runs - 1 ? runs : 0));
  const start = { unit: "ms", ...sides(results, "elapsedMs") } as const;
  const idle = { unit: "% of a core", target: 1 } as const;
  return [
    { work: "Start to the first acknowledged record", ...start, target: 10 },
    {
      work: "Start to the first page, broker included",
      ...start,
      osprey: pages.map((run) => run.elapsedMs),
      target: 2,
    },
    { work: "Memory of an idle broker", unit: "MB", ...sides(results, "residentMb"), target: 4 },
    { work: "CPU of an idle broker", ...idle, osprey: sides(results, "cpuPercent").osprey },
    {
      work: "CPU of an idle dashboard with its broker",
      ...idle,
      osprey: pages.flatMap((run) => run.cpuPercent),
    },
  ];
};
