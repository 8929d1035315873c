import { expect } from "@playwright/test";
import kafkajs, { type Admin, type Consumer, type Kafka, type Producer } from "kafkajs";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";

const { ConfigResourceTypes, Partitioners } = kafkajs;

/** DescribeConfigs' source for a value that is set on the topic itself. */
const TOPIC_SOURCE = 1;

/** An independent client, which makes what the pages must show and reads back what they did. */
export class Traffic {
  private readonly consumers: Consumer[] = [];

  private constructor(
    private readonly client: Kafka,
    readonly admin: Admin,
    readonly producer: Producer,
  ) {}

  static during(bootstrapServers: string, use: (traffic: Traffic) => Promise<void>) {
    const client = kafkajsClient({ bootstrapServers }, "browser-test");
    const options = { createPartitioner: Partitioners.DefaultPartitioner, allowAutoTopicCreation: false };
    return connected(client.admin(), (admin) =>
      connected(client.producer(options), async (producer) => {
        const traffic = new Traffic(client, admin, producer);
        await use(traffic).finally(() =>
          Promise.all(traffic.consumers.map((consumer) => consumer.disconnect())),
        );
      }),
    );
  }

  async createTopic(topic: string, numPartitions = 1, configs: Record<string, string> = {}) {
    const configEntries = Object.entries(configs).map(([name, value]) => ({ name, value }));
    await this.admin.createTopics({
      topics: [{ topic, numPartitions, configEntries }],
      waitForLeaders: false,
    });
    // A broker may take a moment to learn of a topic that the controller has made.
    await expect(() => this.admin.fetchTopicOffsets(topic)).toPass();
  }

  async produce(topic: string, count: number, { partition = 0, timestamp = Date.now() } = {}) {
    const message = { value: "a message", partition, timestamp: String(timestamp) };
    await this.producer.send({ topic, messages: Array.from({ length: count }, () => message) });
  }

  /** Leaves an aborted record and its marker on partition 0. */
  async abort(topic: string, value: string) {
    await connected(this.client.producer({ ...PRODUCER_OPTIONS, transactionalId: topic }), async (writer) => {
      const transaction = await writer.transaction();
      await transaction.send({ topic, messages: [{ value, partition: 0 }] });
      await transaction.abort();
    });
  }

  /** A member that reads and commits exactly as many messages as it is told to, and then stands still. */
  async join(groupId: string, topic: string) {
    const consumer = this.client.consumer({ groupId, maxWaitTimeInMs: 100, heartbeatInterval: 1_000 });
    this.consumers.push(consumer);
    const fetched: { partition: number; offset: string }[] = [];
    // Until it has joined, kafkajs drops a commit without a word.
    const joined = new Promise((resolve) => consumer.on(consumer.events.GROUP_JOIN, resolve));
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({
      autoCommit: false,
      eachMessage: async ({ partition, message }) => {
        fetched.push({ partition, offset: String(Number(message.offset) + 1) });
      },
    });
    await joined;
    const commit = (next: typeof fetched) =>
      consumer.commitOffsets(next.map((place) => ({ topic, ...place })));
    return {
      async consume(count: number) {
        await expect.poll(() => fetched.length).toBeGreaterThanOrEqual(count);
        await commit([
          ...new Map(fetched.splice(0, count).map((place) => [place.partition, place])).values(),
        ]);
      },
      commit: (partition: number, offset: number | bigint) => commit([{ partition, offset: String(offset) }]),
      leave: () => consumer.disconnect(),
    };
  }

  /** Leaves a group with no members, and this commit on partition 0. */
  async leaveCommit(groupId: string, topic: string, offset: number) {
    const member = await this.join(groupId, topic);
    await member.commit(0, offset);
    await member.leave();
  }

  /** By partition, with -1 for none. */
  async commits(groupId: string, topic: string) {
    const [found] = await this.admin.fetchOffsets({ groupId, topics: [topic] });
    return found?.partitions.sort((a, b) => a.partition - b.partition).map(({ offset }) => Number(offset));
  }

  /** The settings that the topic overrides. */
  async overrides(name: string) {
    const resources = [{ type: ConfigResourceTypes.TOPIC, name }];
    const [topic] = (await this.admin.describeConfigs({ resources, includeSynonyms: false })).resources;
    const entries = topic?.configEntries.filter(({ configSource }) => configSource === TOPIC_SOURCE) ?? [];
    return Object.fromEntries(entries.map(({ configName, configValue }) => [configName, configValue]));
  }

  async groups() {
    return (await this.admin.listGroups()).groups.map(({ groupId }) => groupId);
  }
}
