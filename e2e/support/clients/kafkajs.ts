import { readFileSync } from "node:fs";
import kafkajs, { type Admin, type Consumer, type EachMessagePayload } from "kafkajs";
// @ts-expect-error The plug-in comes without types.
import snappyCodec from "kafkajs-snappy";
import { compressFrame, decompressFrame } from "lz4-napi";
import * as zstd from "zstd-napi";
import { poll } from "../poll";
import type { Access, Client, ConsumeJob } from "./job";

const { CompressionCodecs, CompressionTypes, Kafka, logLevel, Partitioners } = kafkajs;

const codec = (compress: (bytes: Buffer) => unknown, decompress: (bytes: Buffer) => unknown) => () => ({
  compress: async (encoder: { buffer: Buffer }) => compress(encoder.buffer),
  decompress: async (bytes: Buffer) => decompress(bytes),
});
CompressionCodecs[CompressionTypes.Snappy] = snappyCodec;
CompressionCodecs[CompressionTypes.LZ4] = codec(compressFrame, decompressFrame);
CompressionCodecs[CompressionTypes.ZSTD] = codec(zstd.compress, zstd.decompress);

const COMPRESSION_TYPES = {
  none: CompressionTypes.None,
  gzip: CompressionTypes.GZIP,
  snappy: CompressionTypes.Snappy,
  lz4: CompressionTypes.LZ4,
  zstd: CompressionTypes.ZSTD,
};

export const PRODUCER_OPTIONS = { createPartitioner: Partitioners.DefaultPartitioner, idempotent: true };

export function kafkajsClient({ bootstrapServers, tls, sasl }: Access, clientId = "kafkajs") {
  const identity = tls?.identityFile && readFileSync(tls.identityFile);
  return new Kafka({
    clientId,
    brokers: bootstrapServers.split(","),
    logLevel: logLevel.NOTHING,
    connectionTimeout: 30_000,
    ssl: tls && { ca: readFileSync(tls.caFile), key: identity, cert: identity },
    sasl: sasl && {
      mechanism: sasl.mechanism.toLowerCase() as "plain",
      username: sasl.user,
      password: sasl.password,
    },
  });
}

/** Connects a kafkajs admin, producer or consumer for the length of `use`. */
export async function connected<Part extends Pick<Admin, "connect" | "disconnect">, Result>(
  part: Part,
  use: (part: Part) => Promise<Result>,
) {
  await part.connect();
  try {
    return await use(part);
  } finally {
    await part.disconnect();
  }
}

export function withAdmin<Result>(access: Access, use: (admin: Admin) => Promise<Result>) {
  return connected(kafkajsClient(access).admin(), use);
}

/** kafkajs's own wait gives up if Apache Kafka has not yet heard of the topic that it has just created. */
export function createTopics(access: Access, numPartitions: number, ...names: string[]) {
  return withAdmin(access, async (admin) => {
    await admin.createTopics({
      topics: names.map((topic) => ({ topic, numPartitions })),
      waitForLeaders: false,
    });
    await poll(
      () => admin.listTopics(),
      (known) => names.every((name) => known.includes(name)),
    );
  });
}

/** The sum of a group's committed offsets on a topic. */
export async function committedTotal(access: Access, groupId: string, topic: string) {
  const [offsets] = await withAdmin(access, (admin) => admin.fetchOffsets({ groupId, topics: [topic] }));
  return offsets?.partitions.reduce((sum, { offset }) => sum + Math.max(Number(offset), 0), 0);
}

function reading<Result>(
  access: Access,
  { topic, group, count }: ConsumeJob,
  handle: (records: EachMessagePayload[], consumer: Consumer) => Promise<Result>,
) {
  return connected(
    kafkajsClient(access).consumer({ groupId: group, maxWaitTimeInMs: 100 }),
    async (consumer) => {
      const records: EachMessagePayload[] = [];
      await consumer.subscribe({ topic, fromBeginning: true });
      await new Promise((resolve, reject) => {
        consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || reject(payload.error));
        consumer.run({
          autoCommit: false,
          eachMessage: async (record) => void (records.push(record) === count && resolve(null)),
        });
      });
      return handle(records.slice(0, count), consumer);
    },
  );
}

function nextOffsets(records: EachMessagePayload[]) {
  const offsets = new Map(records.map(({ partition, message }) => [partition, Number(message.offset) + 1]));
  return [...offsets].map(([partition, offset]) => ({ partition, offset: String(offset) }));
}

export const kafkajsDriver = {
  produce: (access, { topic, lines, compression = "none" }) =>
    connected(kafkajsClient(access).producer(PRODUCER_OPTIONS), (producer) => {
      const messages = lines.map((line) => {
        const colon = line.indexOf(":");
        return { key: line.slice(0, colon), value: line.slice(colon + 1) };
      });
      return producer.send({ topic, messages, compression: COMPRESSION_TYPES[compression] });
    }),

  consume: (access, job) =>
    reading(access, job, async (records, consumer) => {
      await consumer.commitOffsets(nextOffsets(records).map((next) => ({ ...next, topic: job.topic })));
      return records.map(({ message }) => `${message.key}:${message.value}`);
    }),

  copy: (access, job) =>
    reading(access, job, (records) =>
      connected(
        kafkajsClient(access).producer({ ...PRODUCER_OPTIONS, transactionalId: job.group }),
        async (producer) => {
          const messages = records.map(({ message: { key, value } }) => ({ key, value }));
          const topics = [{ topic: job.topic, partitions: nextOffsets(records) }];
          for (const end of ["abort", "commit"] as const) {
            const transaction = await producer.transaction();
            await transaction.send({ topic: job.target, messages });
            await transaction.sendOffsets({ consumerGroupId: job.group, topics });
            await transaction[end]();
          }
        },
      ),
    ),
} satisfies Client;
