import { CoordinatorType, IsolationLevel } from "@/lib/wire/enums";
import * as api from "@/lib/wire/messages";
import {
  buildBatch,
  isControl,
  isTransactional,
  readBatchHeader,
  readMarker,
  readRecords,
  splitBatches,
} from "@/lib/wire/records";

const bytes = (text) => (typeof text === "string" ? Buffer.from(text) : (text ?? null));

/** A record is a value, or `[key, value]`. */
export function batchOf(records, timestamp, options = {}) {
  const inputs = records.map((record) => (Array.isArray(record) ? record : [null, record]));
  return buildBatch(
    inputs.map(([key, value]) => ({ key: bytes(key), value: bytes(value), timestamp })),
    options,
  );
}

/** The data records of a fetch reply, without those of the aborted transactions that it lists. */
export function visibleRecords({ records, abortedTransactions }) {
  const upcoming = (abortedTransactions ?? []).toSorted((left, right) =>
    Number(left.firstOffset - right.firstOffset),
  );
  const aborting = new Set();
  return [...splitBatches(records)].flatMap((batch) => {
    const header = readBatchHeader(batch);
    while (upcoming[0]?.firstOffset <= header.lastOffset) aborting.add(upcoming.shift().producerId);
    if (isControl(header) && readMarker(batch)?.committed === false) aborting.delete(header.producerId);
    if (isControl(header) || (isTransactional(header) && aborting.has(header.producerId))) return [];
    return readRecords(batch).map(({ offset, key, value }) => ({
      offset: Number(offset),
      key: key?.toString() ?? null,
      value: value?.toString() ?? null,
    }));
  });
}

/** The common requests for one partition, over any `send(api, request, version)`. */
export function requestsOver(send) {
  const first = (topics) => topics[0].partitions[0];
  const requests = {
    async createTopic(name, configs = {}, numPartitions = 1) {
      const settings = Object.entries(configs).map(([key, value]) => ({ name: key, value: `${value}` }));
      const topic = { name, numPartitions, replicationFactor: 1, assignments: [], configs: settings };
      return (await send(api.CreateTopics, { topics: [topic] })).topics[0];
    },
    async deleteTopic(name) {
      return (await send(api.DeleteTopics, { topics: [{ name }], timeoutMs: 0 })).responses[0];
    },
    async setConfigs(resourceName, values, resourceType = 2) {
      const configs = Object.entries(values).map(([name, value]) => ({
        name,
        value: `${value}`,
        configOperation: 0,
      }));
      const request = { resources: [{ resourceType, resourceName, configs }], validateOnly: false };
      return (await send(api.IncrementalAlterConfigs, request)).responses[0];
    },
    async createCoordinators() {
      for (const keyType of [CoordinatorType.Group, CoordinatorType.Transaction])
        await send(api.FindCoordinator, { keyType, coordinatorKeys: ["any"] });
    },
    async produceBatch(
      name,
      records,
      { partition = 0, acks = -1, transactionalId = null, version = 11 } = {},
    ) {
      const topicData = [{ name, partitionData: [{ index: partition, records }] }];
      return (await send(api.Produce, { acks, transactionalId, timeoutMs: 0, topicData }, version))
        .responses[0].partitionResponses[0];
    },
    async fetch(topic, offset, { partition = 0, committed = false, maxBytes = 2 ** 20, ...rest } = {}) {
      const topics = [
        { topic, partitions: [{ partition, fetchOffset: BigInt(offset), partitionMaxBytes: maxBytes }] },
      ];
      const isolationLevel = committed ? IsolationLevel.ReadCommitted : IsolationLevel.ReadUncommitted;
      return first(
        (await send(api.Fetch, { maxWaitMs: 0, minBytes: 1, isolationLevel, topics, ...rest }, 12)).responses,
      );
    },
    async offsetAt(name, timestamp, partitionIndex = 0) {
      const topics = [{ name, partitions: [{ partitionIndex, timestamp: BigInt(timestamp) }] }];
      return Number(first((await send(api.ListOffsets, { replicaId: -1, topics })).topics).offset);
    },
    /** Everything that a consumer would get, from the start of the log. */
    async read(topic, options = {}) {
      const records = [];
      for (let offset = await requests.offsetAt(topic, -2, options.partition); ; ) {
        const reply = await requests.fetch(topic, offset, options);
        if (reply.errorCode !== 0)
          throw new Error(`Fetching ${topic} at ${offset} gave error ${reply.errorCode}`);
        if (reply.records.length === 0) return records;
        records.push(...visibleRecords(reply).filter((record) => record.offset >= offset));
        offset = readBatchHeader([...splitBatches(reply.records)].at(-1)).lastOffset + 1;
      }
    },
    values: async (topic, options) => (await requests.read(topic, options)).map(({ value }) => value),
    async commit(groupId, name, offset, member = {}) {
      const topics = [{ name, partitions: [{ partitionIndex: 0, committedOffset: BigInt(offset) }] }];
      return first((await send(api.OffsetCommit, { groupId, memberId: "", topics, ...member }, 9)).topics)
        .errorCode;
    },
    async committed(groupId, name) {
      const reply = await send(api.OffsetFetch, { groupId, topics: [{ name, partitionIndexes: [0] }] }, 7);
      return Number(first(reply.topics).committedOffset);
    },
    async groupIds() {
      return (await send(api.ListGroups, {})).groups.map(({ groupId }) => groupId);
    },
  };
  return requests;
}
