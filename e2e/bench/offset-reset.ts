import assert from "node:assert/strict";
import { chromium, type Page } from "@playwright/test";
import which from "which";
import { commitOffsets, createTopics, writeToEveryPartition } from "../support/bulk-load";
import { withAdmin } from "../support/clients/kafkajs";
import type { Osprey } from "../support/osprey";
import { poll } from "../support/poll";
import { Dashboard } from "../ui/support/dashboard";
import { alternateWarm, type Contestant, sides, withBroker } from "./contestants";
import { repeat, type Scenario, timeMs } from "./report";
import { CLUSTER, runTool, watch } from "./watching";

const GROUP = "wide";
const PARTITIONS = 50;
const RECORDS = 10;
const COMMITTED = 7;

interface Resetter {
  /** Gives the number of partitions in the preview. */
  preview(): Promise<number>;
  execute(): Promise<unknown>;
}

function byTool(kafka: Contestant): Resetter {
  const args = ["--reset-offsets", "--group", GROUP, "--all-topics", "--to-earliest", "--timeout", "120000"];
  const run = (mode: string) => runTool(kafka, "consumer-groups", ...args, mode);
  return {
    preview: async () => (await run("--dry-run")).stdout.match(/ wide-\d+ /g)?.length ?? 0,
    execute: () => run("--execute"),
  };
}

function byRest({ api }: Osprey): Resetter {
  const run = (dryRun: boolean) =>
    api.offsets.reset({ cluster: CLUSTER, group: GROUP, to: "earliest", dryRun });
  return { preview: async () => (await run(true)).partitions.length, execute: () => run(false) };
}

/** From each click until its answer is on the screen. */
async function byPage(page: Page, osprey: Osprey): Promise<Resetter> {
  const app = await new Dashboard(page, osprey, CLUSTER).signIn();
  await app.open(`groups/${GROUP}`);
  await app.choose("Offsets", "Reset offsets");
  const submit = page.locator("[role=dialog] [type=submit]");
  await submit.waitFor();
  const until = (text: string) =>
    page.waitForFunction((wanted) => document.body.textContent?.match(wanted)?.[0], text);
  return {
    async preview() {
      await submit.dispatchEvent("click");
      return Number((await (await until("This changes [\\d,]+")).jsonValue())?.replace(/\D/g, ""));
    },
    async execute() {
      await submit.dispatchEvent("click");
      await until("are reset");
    },
  };
}

/** All three reset one group on the same Apache Kafka, and kafkajs reads back every partition. */
export const offsetReset: Scenario = ({ runs, scaled }) =>
  withBroker("kafka", async (kafka) => {
    const topics = Array.from({ length: scaled(100) }, (_, index) => `wide-${index}`);
    const count = topics.length * PARTITIONS;
    const commit = () => commitOffsets(kafka.port, [{ groupId: GROUP, topics }], PARTITIONS, COMMITTED);
    await kafka.start();
    await createTopics(kafka.port, topics, PARTITIONS);
    await writeToEveryPartition(kafka.port, topics, PARTITIONS, RECORDS);

    async function measure(prepare: () => Resetter | Promise<Resetter>) {
      await commit();
      const { preview, execute } = await prepare();
      const previewMs = await timeMs(async () => assert.equal(await preview(), count));
      const executeMs = await timeMs(execute);
      const after = await withAdmin(kafka, (admin) => admin.fetchOffsets({ groupId: GROUP }));
      assert.equal(
        after.flatMap(({ partitions }) => partitions).filter(({ offset }) => offset === "0").length,
        count,
      );
      return { previewMs, executeMs };
    }

    await commit();
    const osprey = await watch(kafka);
    const browser = await chromium.launch({
      executablePath: which.sync("chromium", { nothrow: true }) ?? undefined,
    });
    try {
      await poll(
        () => osprey.api.groups.get({ cluster: CLUSTER, group: GROUP }).catch(() => null),
        Boolean,
        100,
      );
      const rest = await alternateWarm(runs, (name) =>
        measure(() => (name === "kafka" ? byTool(kafka) : byRest(osprey))),
      );
      const page = await browser.newPage();
      const [, ...clicked] = await repeat(runs + 1, () => measure(() => byPage(page, osprey)));
      return Object.entries({ REST: rest, page: { ...rest, osprey: clicked } }).flatMap(([way, results]) => [
        {
          work: `Previewing a reset of 5,000 partitions, ${way}`,
          unit: "ms",
          ...sides(results, "previewMs"),
          target: 2,
        },
        { work: `Applying it, ${way}`, unit: "ms", ...sides(results, "executeMs"), target: 2 },
      ]);
    } finally {
      await Promise.all([browser.close(), osprey.stop()]);
    }
  });
