import { afterAll, beforeAll, expect, test } from "vitest";
import { startBrokerUnderTest, TESTING_APACHE } from "@/e2e/support/broker-under-test";
import { CLIENTS, consoleTools, readTopic } from "@/e2e/support/clients";
import { CODECS, sampleLines } from "@/e2e/support/clients/job";
import {
  connected,
  createTopics,
  kafkajsClient,
  PRODUCER_OPTIONS,
  withAdmin,
} from "@/e2e/support/clients/kafkajs";
import { poll } from "@/e2e/support/poll";
import { ask } from "@/e2e/support/raw-connection";
import { InitProducerId, Produce } from "@/lib/wire/messages";
import { buildBatch } from "@/lib/wire/records";

let broker;
beforeAll(async () => {
  broker = await startBrokerUnderTest();
});
afterAll(() => broker?.stop());

async function crash() {
  await broker.kill("SIGKILL");
  await broker.start();
}

test("kafkajs, kcat and Java's console tools read each other in groups, before and after kill -9", async () => {
  const clients = Object.entries({ kafkajs: CLIENTS.kafkajs, kcat: CLIENTS.kcat, console: consoleTools });
  const topic = "exchange";
  await createTopics(broker, 3, topic);

  async function everyoneWrites(round, codecs) {
    const sent = [];
    for (const [name, client] of clients) {
      for (const compression of codecs) {
        const lines = sampleLines(`${round}-${name}-${compression}`, 100);
        await client.produce(broker, { topic, lines, compression });
        sent.push(...lines);
      }
    }
    return sent.sort();
  }
  async function everyoneReads(expected) {
    for (const [group, client] of clients) {
      const read = await client.consume(broker, { topic, group, count: expected.length });
      expect(read.sort(), group).toEqual(expected);
    }
  }

  const first = await everyoneWrites("first", CODECS);
  await everyoneReads(first);
  const second = await everyoneWrites("second", ["none"]);
  await crash();

  await everyoneReads(second);
  expect((await readTopic(broker, topic)).sort()).toEqual([...first, ...second].sort());
});

test.each([-1, 1])(
  "every record acknowledged under acks=%i is at its offset after kill -9 under load",
  async (acks) => {
    const topic = `load.${acks}`;
    await createTopics(broker, 4, topic);
    const acknowledged = [];
    let crashed;

    async function produceUntilCrash(partition) {
      const options = { ...PRODUCER_OPTIONS, idempotent: false, retry: { retries: 0 } };
      await connected(kafkajsClient(broker).producer(options), async (producer) => {
        for (let index = 0; !crashed; index++) {
          const value = `${index}`.padEnd(2_000, ".");
          const [{ baseOffset }] = await producer.send({ topic, acks, messages: [{ partition, value }] });
          if (acknowledged.push(`${partition} ${baseOffset} ${value}`) === 1_000) crashed = crash();
        }
      }).catch((error) => {
        if (!crashed) throw error;
      });
    }
    await Promise.all([0, 1, 2, 3].map(produceUntilCrash));
    await crashed;

    const stored = new Set(await readTopic(broker, topic, "%p %o %s"));
    expect(acknowledged.filter((record) => !stored.has(record))).toEqual([]);
  },
);

test("what was deleted or configured before kill -9 stays so", async () => {
  await createTopics(broker, 1, "kept", "dropped");
  await CLIENTS.kcat.produce(broker, { topic: "kept", lines: sampleLines("kept", 5) });
  for (const group of ["kept", "dropped"])
    await CLIENTS.kafkajs.consume(broker, { topic: "kept", group, count: 5 });
  await withAdmin(broker, async (admin) => {
    await admin.deleteTopics({ topics: ["dropped"] });
    await admin.deleteGroups(["dropped"]);
  });
  await broker.tool("configs", "--alter --topic kept --add-config retention.ms=86400000");
  await crash();

  const groups = async () =>
    (await withAdmin(broker, (admin) => admin.listGroups())).groups.map((group) => group.groupId);
  await expect.poll(groups, { timeout: 60_000 }).toContain("kept");
  expect(await groups()).not.toContain("dropped");
  expect(await withAdmin(broker, (admin) => admin.listTopics())).not.toContain("dropped");
  expect(await broker.tool("configs", "--describe --topic kept")).toContain("retention.ms=86400000");
});

// Kafka saves the start of a log once a minute, so there the records come back.
test.skipIf(TESTING_APACHE)("records deleted before kill -9 stay deleted", async () => {
  await createTopics(broker, 1, "cut");
  await CLIENTS.kcat.produce(broker, { topic: "cut", lines: sampleLines("cut", 5) });
  await withAdmin(broker, async (admin) => {
    // kafkajs finds the leader only in metadata that an earlier call has loaded.
    await admin.fetchTopicOffsets("cut");
    await admin.deleteTopicRecords({ topic: "cut", partitions: [{ partition: 0, offset: "2" }] });
  });
  await crash();

  expect(await readTopic(broker, "cut")).toEqual(sampleLines("cut", 5).slice(2));
});

// Kafka's producer snapshots keep only the last batch.
test.skipIf(TESTING_APACHE)(
  "any of a producer's last five batches is stored once when it is sent again after kill -9",
  async () => {
    await createTopics(broker, 1, "retried");
    const producer = await poll(
      () => ask(broker.port, InitProducerId, { transactionTimeoutMs: 0 }),
      ({ errorCode }) => errorCode === 0,
    );
    async function sendAll() {
      const offsets = [];
      for (const baseSequence of [0, 1, 2, 3, 4]) {
        const records = buildBatch([{ timestamp: Date.now(), value: Buffer.from("once") }], {
          ...producer,
          baseSequence,
        });
        const topicData = [{ name: "retried", partitionData: [{ index: 0, records }] }];
        const { responses } = await ask(broker.port, Produce, { acks: -1, timeoutMs: 30_000, topicData }, 12);
        offsets.push(responses[0].partitionResponses[0].baseOffset);
      }
      return offsets;
    }

    expect(await sendAll()).toEqual([0n, 1n, 2n, 3n, 4n]);
    await crash();
    expect(await sendAll()).toEqual([0n, 1n, 2n, 3n, 4n]);
    expect(await readTopic(broker, "retried")).toHaveLength(5);
  },
);
