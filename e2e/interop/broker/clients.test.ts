import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { CLIENTS, kcat, readTopic } from "@/e2e/support/clients";
import { CODECS, sampleLines } from "@/e2e/support/clients/job";
import { committedTotal, createTopics } from "@/e2e/support/clients/kafkajs";
import { storedCodecs } from "@/e2e/support/segments";

let broker;
beforeAll(async () => {
  broker = await startBrokerUnderTest();
});
afterAll(() => broker?.stop());

const PATIENTLY = { timeout: 60_000 };
const everyClient = Object.entries(CLIENTS);

describe.each(everyClient)("%s", (name, client) => {
  test("produces in every codec", async () => {
    const topic = `${name}.written`;
    await createTopics(broker, 3, topic);
    for (const compression of CODECS) {
      await client.produce(broker, { topic, compression, lines: sampleLines(compression, 200) });
    }

    const sent = CODECS.flatMap((codec) => sampleLines(codec, 200));
    expect((await readTopic(broker, topic)).sort()).toEqual(sent.sort());
    expect(await storedCodecs(broker.dataDir, topic)).toEqual(expect.arrayContaining([...CODECS]));
  });

  test("consumes every codec in a group, and resumes from its commit", async () => {
    const job = { topic: `${name}.read`, group: `${name}.readers` };
    await createTopics(broker, 3, job.topic);
    for (const codecs of [CODECS.slice(0, 2), CODECS.slice(2)]) {
      for (const compression of codecs) {
        await CLIENTS.kcat.produce(broker, { ...job, compression, lines: sampleLines(compression, 50) });
      }
      const read = await client.consume(broker, { ...job, count: 100 });
      expect(read.sort()).toEqual(codecs.flatMap((codec) => sampleLines(codec, 50)).sort());
    }
    expect(await committedTotal(broker, job.group, job.topic)).toBe(200);
  });

  if (!("copy" in client)) return;
  test("copies records with their offsets exactly once, across an abort", async () => {
    const job = { topic: `${name}.source`, target: `${name}.target`, group: `${name}.copier`, count: 60 };
    const lines = sampleLines("source", 60).sort();
    await createTopics(broker, 3, job.topic, job.target);
    await CLIENTS.kcat.produce(broker, { topic: job.topic, lines });

    await client.copy(broker, job);

    // Kafka answers a commit before it has written the markers.
    await expect.poll(async () => (await readTopic(broker, job.target)).sort(), PATIENTLY).toEqual(lines);
    await expect.poll(() => committedTotal(broker, job.group, job.topic), PATIENTLY).toBe(60);
    const uncommitted = await kcat(broker, [
      "-C",
      "-t",
      job.target,
      "-e",
      "-X",
      "isolation.level=read_uncommitted",
    ]);
    expect(uncommitted).toHaveLength(120);

    await CLIENTS.kcat.produce(broker, { topic: job.target, lines: sampleLines("later", 30) });
    const read = await client.consume(broker, { topic: job.target, group: `${name}.checker`, count: 90 });
    expect(read.sort()).toEqual([...sampleLines("later", 30), ...lines].sort());
  });
});

test("kcat produces in a transaction", async () => {
  const lines = sampleLines("kcat", 20);
  await createTopics(broker, 1, "kcat.transaction");
  await kcat(broker, ["-P", "-t", "kcat.transaction", "-K:", "-X", "transactional.id=kcat"], lines);

  await expect.poll(() => readTopic(broker, "kcat.transaction"), PATIENTLY).toEqual(lines);
  expect(await kcat(broker, ["-Q", "-t", "kcat.transaction:0:-1"])).toEqual([
    "kcat.transaction [0] offset 21",
  ]);
});
