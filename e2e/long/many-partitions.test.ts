import { expect, onTestFinished, test } from "vitest";
import { prepareBrokerProcess } from "@/e2e/support/broker-process";
import { createTopics, writeToEveryPartition } from "@/e2e/support/bulk-load";
import { CLIENTS, kcat } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";

const TOPICS = Array.from({ length: 20 }, (_, index) => `wide-${index}`);
const PARTITIONS = 500;

test("10,000 partitions work under a limit of 1,024 open files, also after kill -9", async () => {
  const broker = await prepareBrokerProcess({ openFiles: 1024 });
  onTestFinished(broker.stop);
  await broker.start();
  await createTopics(broker.port, TOPICS, PARTITIONS);
  await writeToEveryPartition(broker.port, TOPICS, PARTITIONS, 1);

  const readAll = async (count) =>
    (
      await kcat(broker, [
        "-G",
        "everything",
        "-X",
        "auto.offset.reset=earliest",
        "-c",
        `${count}`,
        "^wide-.*",
      ])
    ).sort();
  const written = TOPICS.flatMap((topic) =>
    Array.from({ length: PARTITIONS }, (_, partition) => `${topic}/${partition}/0`),
  ).sort();
  expect(await readAll(10_000)).toEqual(written);

  await writeToEveryPartition(broker.port, TOPICS, PARTITIONS, 1);
  const lines = sampleLines("java", 5_000);
  await CLIENTS.java.produce(broker, { topic: TOPICS[0], lines });
  await broker.kill("SIGKILL");
  await broker.start();

  // The group resumes from its 10,000 commits.
  expect(await readAll(15_000)).toEqual([...written, ...lines.map((line) => line.split(":")[1])].sort());
  expect(broker.output()).not.toContain("EMFILE");
});
