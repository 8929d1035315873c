import { randomInt } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { KafkaClient, TopicMetadata } from "@/lib/kafka/client";
import { ConnectionError, hasCode, KafkaError, throwIfFailed, unanswered } from "@/lib/kafka/errors";
import { describeTopic } from "@/lib/kafka/topics";
import { ErrorCode } from "@/lib/wire/errors";
import { InitProducerId, Produce } from "@/lib/wire/messages";
import type { BatchOptions, RecordInput } from "@/lib/wire/records";
import { buildWithin, splitIntoRuns, USUAL_BATCH_BYTES } from "./batches";
import { partitionOfKey } from "./partitioner";
import { objectionTo, readRules, type TopicRules } from "./rules";

const ALL_REPLICAS = -1;
const ACK_TIMEOUT_MS = 15_000;
const RETRY_FOR_MS = 20_000;
const RETRY_PAUSE_MS = 100;

/** After these, the batch may or may not be in the log. */
const UNSURE = [
  ErrorCode.NotLeaderOrFollower,
  ErrorCode.RequestTimedOut,
  ErrorCode.NotEnoughReplicasAfterAppend,
];
const PASSING = [
  ErrorCode.LeaderNotAvailable,
  ErrorCode.BrokerNotAvailable,
  ErrorCode.UnknownTopicOrPartition,
  ErrorCode.CoordinatorLoadInProgress,
];

const isUnsure = (error: unknown) => error instanceof ConnectionError || hasCode(error, ...UNSURE);

export interface OutgoingRecord extends Omit<RecordInput, "timestamp"> {
  /** By default the key picks it, as in Java's producer. */
  partition?: number | undefined;
  /** By default the time of sending. */
  timestamp?: number | undefined;
}

/** What one partition has acknowledged. Other producers' records may lie between the two offsets. */
export interface Receipt {
  partition: number;
  count: number;
  firstOffset: bigint;
  lastOffset: bigint;
}

/** Appends records to one topic, in order and once each: `acks=all`, from an idempotent producer. */
export class Sender {
  readonly receipts = new Map<number, Receipt>();
  /** Records whose acknowledgement never came, so that they may have arrived. */
  unconfirmed = 0;
  private readonly keylessPartition: number;

  private constructor(
    private readonly client: KafkaClient,
    readonly topic: string,
    private metadata: TopicMetadata,
    private readonly rules: TopicRules,
    private readonly producer: BatchOptions | undefined,
    readonly partitionCount = metadata.partitions.length,
  ) {
    this.keylessPartition = randomInt(partitionCount);
  }

  /** It never creates the topic. */
  static async open(anyLane: KafkaClient, topic: string): Promise<Sender> {
    const client = anyLane.lane("send");
    const metadata = await describeTopic(client, topic);
    const [rules, producer] = await Promise.all([
      readRules(client, topic),
      // Brokers before 2.8 ask for a right of its own. Without it, nothing is sent twice.
      retrying(() => newProducer(client), isUnsure).catch(unanswered),
    ]);
    return new Sender(client, topic, metadata, rules, producer);
  }

  get isInternal(): boolean {
    return this.metadata.isInternal;
  }

  get sent(): number {
    return [...this.receipts.values()].reduce((sum, { count }) => sum + count, 0);
  }

  /** Why the topic would refuse a record, so that a caller can check them all before it sends any. */
  objectionTo(record: OutgoingRecord): string | undefined {
    if (record.partition !== undefined && record.partition >= this.partitionCount) {
      return `${this.topic} has no partition ${record.partition}`;
    }
    return objectionTo(record, this.topic, this.rules);
  }

  /** One call at a time, and none after a failure. When it throws, `receipts` tell how far it came. */
  async send(records: readonly OutgoingRecord[]): Promise<void> {
    const now = Date.now();
    const queues = new Map<number, RecordInput[]>();
    for (const { key, value, headers, timestamp = now, partition: chosen } of records) {
      const partition = chosen ?? (key ? partitionOfKey(key, this.partitionCount) : this.keylessPartition);
      const queue = queues.get(partition) ?? [];
      if (queue.length === 0) queues.set(partition, queue);
      queue.push({ key, value, headers, timestamp });
    }
    const outcomes = await Promise.allSettled(
      [...queues].map(async ([partition, queue]) => {
        for (const run of splitIntoRuns(queue, this.rules.limitBytes ?? USUAL_BATCH_BYTES)) {
          await this.append(partition, run);
        }
      }),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  private async append(partition: number, run: RecordInput[]): Promise<void> {
    const before = this.receipts.get(partition);
    const count = before?.count ?? 0;
    const options = this.producer && { ...this.producer, baseSequence: count % 2 ** 31 };
    const batch = buildWithin(this.rules.limitBytes ?? USUAL_BATCH_BYTES, run, options);
    let mayHaveArrived = false;
    const attempt = async (isRetry: boolean) => {
      if (isRetry) this.metadata = await describeTopic(this.client, this.topic);
      const leader = this.metadata.partitions.find((it) => it.partitionIndex === partition)?.leaderId ?? -1;
      if (leader < 0)
        throw new KafkaError(ErrorCode.LeaderNotAvailable, `Partition ${partition} has no leader`);
      const connection = await this.client.broker(leader);
      try {
        const topicData = [{ name: this.topic, partitionData: [{ index: partition, records: batch }] }];
        const request = { acks: ALL_REPLICAS, timeoutMs: ACK_TIMEOUT_MS, topicData };
        const { responses } = await connection.send(Produce, request, ACK_TIMEOUT_MS);
        const answer = responses[0]?.partitionResponses[0];
        throwIfFailed(answer);
        return answer?.baseOffset ?? -1n;
      } catch (error) {
        mayHaveArrived ||= isUnsure(error);
        throw error;
      }
    };
    const baseOffset = await retrying(attempt, (error) => Boolean(this.producer) && isUnsure(error)).catch(
      (error) => {
        if (mayHaveArrived) this.unconfirmed += run.length;
        throw error;
      },
    );
    this.receipts.set(partition, {
      partition,
      count: count + run.length,
      firstOffset: before?.firstOffset ?? baseOffset,
      lastOffset: baseOffset + BigInt(run.length - 1),
    });
  }
}

async function newProducer(client: KafkaClient): Promise<BatchOptions> {
  const answer = await client.sendToAny(InitProducerId, { transactionalId: null, transactionTimeoutMs: 0 });
  throwIfFailed(answer);
  return { producerId: answer.producerId, producerEpoch: answer.producerEpoch };
}

/** Waits out an election or a restart. */
async function retrying<Result>(
  attempt: (isRetry: boolean) => Promise<Result>,
  isSafeToRepeat: (error: unknown) => boolean,
): Promise<Result> {
  const deadline = performance.now() + RETRY_FOR_MS;
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await attempt(isRetry);
    } catch (error) {
      if (performance.now() > deadline || !(hasCode(error, ...PASSING) || isSafeToRepeat(error))) throw error;
      await delay(RETRY_PAUSE_MS);
    }
  }
}
