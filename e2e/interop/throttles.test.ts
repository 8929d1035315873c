import { expect, onTestFinished, test } from "vitest";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";

const cluster = "local";
const topic = "t";
const RATE = "leader.replication.throttled.rate";
const LIST = "leader.replication.throttled.replicas";

test("a throttle gives way to what was set before it, also on a broker that is down when the run ends", async () => {
  const osprey = await startOsprey({ pages: false, args: ["--brokers", "3", "--broker-port", "0"] });
  onTestFinished(() => osprey.stop());
  const { api } = osprey;
  const client = kafkajsClient(await api.overview.get({ cluster }));
  await connected(client.admin(), (admin) =>
    admin.createTopics({
      topics: [
        {
          topic,
          replicaAssignment: [{ partition: 0, replicas: [0] }],
          configEntries: [{ name: LIST, value: "7:7" }],
        },
      ],
    }),
  );
  await connected(client.producer(PRODUCER_OPTIONS), async (producer) => {
    for (let batch = 0; batch < 3; batch++)
      await producer.send({ topic, messages: [{ value: Buffer.alloc(100_000) }] });
  });
  await api.brokers.updateConfigs({ cluster, broker: 0, set: { [RATE]: "5000000" } });
  const entry = async (read, name) => (await read).items.find((item) => item.name === name);
  const rateOf = (broker) => entry(api.brokers.configs({ cluster, broker }), RATE);
  const list = async () => (await entry(api.topics.configs({ cluster, topic }), LIST)).value;

  await poll(
    () => api.topics.list({ cluster }),
    ({ total }) => total > 0,
  );
  const goal = { type: "replication-factor", topic, factor: 3 };
  const { moves } = await api.reassignments.plan({ cluster, goal });
  await api.reassignments.start({ cluster, moves, throttleBytesPerSecond: 1024 });
  expect([(await rateOf(0)).value, await list()]).toEqual(["1024", "7:7,0:0"]);
  await expect(
    api.reassignments.start({ cluster, moves, throttleBytesPerSecond: null }),
  ).rejects.toMatchObject({
    code: "REASSIGNMENT_RUNNING",
  });

  await api.brokers.control({ cluster, broker: 2, action: "stop" });
  expect(await api.reassignments.cancel({ cluster })).toEqual({ cancelled: 1 });
  expect([(await rateOf(0)).value, (await rateOf(1)).source, await list()]).toEqual([
    "5000000",
    "default",
    "7:7",
  ]);
  expect(await api.reassignments.list({ cluster })).toMatchObject({
    total: 0,
    run: null,
    stillThrottled: [2],
  });
  await expect(
    api.reassignments.start({ cluster, moves, throttleBytesPerSecond: null }),
  ).rejects.toMatchObject({
    code: "BROKER_NOT_RUNNING",
  });

  await api.brokers.control({ cluster, broker: 2, action: "start" });
  await poll(
    () => api.reassignments.list({ cluster }),
    ({ stillThrottled }) => stillThrottled.length === 0,
    50,
  );
  expect((await rateOf(2)).source).toBe("default");

  await api.reassignments.start({ cluster, moves, throttleBytesPerSecond: null });
  const { topics } = await poll(
    () => connected(client.admin(), (admin) => admin.fetchTopicMetadata({ topics: [topic] })),
    (metadata) => metadata.topics[0].partitions[0].isr.length === 3,
  );
  expect(topics[0].partitions[0].replicas).toEqual([0, 1, 2]);
});
