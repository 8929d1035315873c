import * as api from "@/lib/wire/messages";
import { batchOf, requestsOver } from "./requests";

/** A producer that keeps its own sequences, on either transaction protocol or, without an id, merely idempotent. */
export class TestProducer {
  sequences = new Map();

  constructor(
    public send,
    public now,
    public transactionalId = null,
    public protocol = 2,
  ) {}

  get identity() {
    return {
      transactionalId: this.transactionalId,
      producerId: this.producerId,
      producerEpoch: this.producerEpoch,
    };
  }

  async init(transactionTimeoutMs = 60_000) {
    return this.adopt(
      await this.send(api.InitProducerId, { transactionalId: this.transactionalId, transactionTimeoutMs }),
    );
  }

  /** The batch that is next in sequence. Building it uses its sequences up. */
  nextBatch(topic, records, partition = 0) {
    const key = `${topic}-${partition}`;
    const baseSequence = this.sequences.get(key) ?? 0;
    this.sequences.set(key, baseSequence + records.length);
    return batchOf(records, this.now(), {
      ...this.identity,
      baseSequence,
      transactional: this.transactionalId !== null,
    });
  }

  sendBatch(topic, batch, partition = 0) {
    const options = {
      partition,
      transactionalId: this.transactionalId,
      version: this.protocol === 2 ? 12 : 9,
    };
    return requestsOver(this.send).produceBatch(topic, batch, options);
  }

  async produce(topic, records, partition = 0) {
    if (this.transactionalId !== null && this.protocol === 1) {
      const request = {
        v3AndBelowTransactionalId: this.transactionalId,
        v3AndBelowProducerId: this.producerId,
        v3AndBelowProducerEpoch: this.producerEpoch,
        v3AndBelowTopics: [{ name: topic, partitions: [partition] }],
      };
      const reply = await this.send(api.AddPartitionsToTxn, request, 3);
      const errorCode = reply.resultsByTopicV3AndBelow[0].resultsByPartition[0].partitionErrorCode;
      if (errorCode !== 0) return { errorCode };
    }
    return this.sendBatch(topic, this.nextBatch(topic, records, partition), partition);
  }

  async commitOffset(groupId, name, offset) {
    const added =
      this.protocol === 1 && (await this.send(api.AddOffsetsToTxn, { ...this.identity, groupId }, 3));
    if (added?.errorCode) return added;
    const topics = [{ name, partitions: [{ partitionIndex: 0, committedOffset: BigInt(offset) }] }];
    const reply = await this.send(
      api.TxnOffsetCommit,
      { ...this.identity, groupId, topics },
      this.protocol === 2 ? 5 : 3,
    );
    return reply.topics[0].partitions[0];
  }

  async end(committed) {
    const reply = await this.send(api.EndTxn, { ...this.identity, committed }, this.protocol === 2 ? 5 : 3);
    return this.protocol === 2 ? this.adopt(reply) : reply;
  }

  adopt(reply) {
    if (reply.errorCode !== 0) return reply;
    Object.assign(this, {
      producerId: reply.producerId,
      producerEpoch: reply.producerEpoch,
      sequences: new Map(),
    });
    return reply;
  }
}
