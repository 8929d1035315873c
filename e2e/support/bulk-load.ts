// Fills a one-node cluster with few, large requests. Each step waits out the errors of a broker that is not ready.
import assert from "node:assert/strict";
import { ZERO_UUID } from "@/lib/wire/codec";
import { OffsetTimestamp } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import {
  CreateTopics,
  DeleteTopics,
  FindCoordinator,
  ListOffsets,
  Metadata,
  OffsetCommit,
  Produce,
} from "@/lib/wire/messages";
import { buildBatch } from "@/lib/wire/records";
import { poll } from "./poll";
import { ask } from "./raw-connection";

const TOPICS_PER_REQUEST = 100;
const TIMEOUT_MS = 120_000;
/** The last versions that name topics instead of giving their ids. */
const PRODUCE_BY_NAME = 12;
const COMMIT_BY_NAME = 9;

const range = (length: number) => Array.from({ length }, (_, index) => index);
const succeeded = ({ errorCode }: { errorCode: number }) => errorCode === ErrorCode.None;

function slices<Item>(items: Item[]) {
  return range(Math.ceil(items.length / TOPICS_PER_REQUEST)).map((slice) =>
    items.slice(slice * TOPICS_PER_REQUEST, (slice + 1) * TOPICS_PER_REQUEST),
  );
}

/** The number of records ever written to the topics, once every partition has a leader. */
export async function recordCount(port: number, names: string[], partitionCount: number) {
  const partitions = range(partitionCount).map((partitionIndex) => ({
    partitionIndex,
    timestamp: OffsetTimestamp.Latest,
  }));
  const request = { replicaId: -1, topics: names.map((name) => ({ name, partitions })) };
  async function leadersAnswers() {
    const { brokers } = await ask(port, Metadata, { topics: [] });
    const ports = brokers.length > 1 ? brokers.map((broker) => broker.port) : [port];
    const answers = await Promise.all(ports.map((each) => ask(each, ListOffsets, request)));
    return answers.flatMap(({ topics }) => topics.flatMap((topic) => topic.partitions.filter(succeeded)));
  }
  const ends = await poll(leadersAnswers, (answers) => answers.length === names.length * partitionCount);
  return ends.reduce((total, { offset }) => total + Number(offset), 0);
}

export async function createTopics(
  port: number,
  names: string[],
  numPartitions: number,
  settings: Record<string, string> = {},
  replicationFactor = 1,
) {
  const configs = Object.entries(settings).map(([name, value]) => ({ name, value }));
  for (const slice of slices(names)) {
    const topics = slice.map((name) => ({
      name,
      numPartitions,
      replicationFactor,
      assignments: [],
      configs,
    }));
    const created = await ask(port, CreateTopics, { topics, timeoutMs: TIMEOUT_MS });
    assert(created.topics.every(succeeded), created.topics[0]?.errorMessage ?? "A topic was not created");
    await recordCount(port, slice, numPartitions);
  }
}

export async function deleteTopics(port: number, names: string[]) {
  const { responses } = await ask(port, DeleteTopics, {
    topics: names.map((name) => ({ name, topicId: ZERO_UUID })),
    timeoutMs: TIMEOUT_MS,
  });
  assert(responses.every(succeeded), "A topic was not deleted");
}

/** Each record's value is `TOPIC/PARTITION/N`. */
export async function writeToEveryPartition(
  port: number,
  names: string[],
  partitionCount: number,
  records: number,
) {
  const batch = (prefix: string) =>
    buildBatch(
      range(records).map((index) => ({ timestamp: Date.now(), value: Buffer.from(`${prefix}/${index}`) })),
    );
  for (const slice of slices(names)) {
    const topicData = slice.map((name) => ({
      name,
      partitionData: range(partitionCount).map((index) => ({ index, records: batch(`${name}/${index}`) })),
    }));
    const { responses } = await ask(
      port,
      Produce,
      { acks: -1, timeoutMs: TIMEOUT_MS, topicData },
      PRODUCE_BY_NAME,
    );
    assert(
      responses.every(({ partitionResponses }) => partitionResponses.every(succeeded)),
      "A batch was refused",
    );
  }
}

export async function commitOffsets(
  port: number,
  groups: { groupId: string; topics: string[] }[],
  partitionCount: number,
  offset: number,
) {
  const partitions = range(partitionCount).map((partitionIndex) => ({
    partitionIndex,
    committedOffset: BigInt(offset),
  }));
  await poll(
    () => ask(port, FindCoordinator, { coordinatorKeys: ["any"] }),
    ({ coordinators }) => coordinators.every(succeeded),
  );
  for (const slice of slices(groups)) {
    const commits = slice.map(({ groupId, topics }) => {
      const request = { groupId, memberId: "", topics: topics.map((name) => ({ name, partitions })) };
      return poll(
        () => ask(port, OffsetCommit, request, COMMIT_BY_NAME),
        (answer) => answer.topics.every((topic) => topic.partitions.every(succeeded)),
      );
    });
    await Promise.all(commits);
  }
}
