import type { ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { DeleteGroups, DescribeShareGroupOffsets, ListGroups, OffsetFetch } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import type { Connection } from "./connection";
import { KafkaError, throwIfFailed, unanswered } from "./errors";

export const GROUPS_PER_REQUEST = 200;
const FIRST_BATCHED_OFFSET_FETCH = 8;

/** By partition, with -1 for none. An object for each commit would be most of a large sample's garbage. */
export interface TopicCommits {
  name: string;
  offsets: BigInt64Array;
  /** Only a share group's coordinator tells these. */
  lags?: BigInt64Array;
}

function byPartition<Entry extends { partitionIndex: number }>(
  entries: Entry[],
  read: (entry: Entry) => bigint,
) {
  let length = 0;
  for (const { partitionIndex } of entries) length = Math.max(length, partitionIndex + 1);
  const values = new BigInt64Array(length);
  if (entries.length < length) values.fill(-1n);
  for (const entry of entries) values[entry.partitionIndex] = read(entry);
  return values;
}

/** The groups that this broker coordinates. Asking each broker avoids FindCoordinator, which creates a topic. */
export async function listGroups(coordinator: Connection) {
  const response = await coordinator.send(ListGroups, {});
  throwIfFailed(response);
  return response.groups;
}

/** Every commit of each group. A group that fails is left out. */
export async function fetchCommits(coordinator: Connection, groupIds: string[]) {
  const commits = new Map<string, TopicCommits[]>();
  function keep(groupId: string, answer: Pick<ResponseOf<typeof OffsetFetch>, "errorCode" | "topics">) {
    if (answer.errorCode !== ErrorCode.None) return;
    const topics = answer.topics.map(({ name, partitions }) => ({
      name,
      offsets: byPartition(partitions, ({ committedOffset }) => committedOffset),
    }));
    commits.set(groupId, topics);
  }
  const requests =
    (coordinator.versionOf(OffsetFetch) ?? 0) >= FIRST_BATCHED_OFFSET_FETCH
      ? chunks(groupIds, GROUPS_PER_REQUEST).map((run) =>
          coordinator.consume(OffsetFetch, { groups: run.map((groupId) => ({ groupId })) }, ({ groups }) => {
            for (const group of groups) keep(group.groupId, group);
          }),
        )
      : groupIds.map((groupId) =>
          coordinator.consume(OffsetFetch, { groupId }, (answer) => keep(groupId, answer)),
        );
  await Promise.all(requests.map((request) => request.catch(unanswered)));
  return commits;
}

/** A share group has no commits. Its start offsets, before which all is done, stand in for them. */
export async function fetchShareStarts(coordinator: Connection, groupIds: string[]) {
  const starts = new Map<string, TopicCommits[]>();
  for (const run of chunks(groupIds, GROUPS_PER_REQUEST)) {
    const request = { groups: run.map((groupId) => ({ groupId })) };
    const response = await coordinator.send(DescribeShareGroupOffsets, request).catch(unanswered);
    for (const { groupId, errorCode, topics } of response?.groups ?? []) {
      if (errorCode !== ErrorCode.None) continue;
      const commits = topics.map(({ topicName, partitions }) => ({
        name: topicName,
        offsets: byPartition(partitions, ({ startOffset }) => startOffset),
        lags: byPartition(partitions, ({ lag }) => lag),
      }));
      starts.set(groupId, commits);
    }
  }
  return starts;
}

/** The broker that lists the group. Unlike FindCoordinator, asking for an unknown one creates nothing. */
export async function listerOf(client: KafkaClient, groupId: string): Promise<Connection> {
  const { brokers } = await client.metadata([]);
  const notFound = new KafkaError(ErrorCode.GroupIdNotFound);
  const searches = brokers.map(async ({ nodeId }) => {
    const broker = await client.broker(nodeId);
    if ((await listGroups(broker)).some((group) => group.groupId === groupId)) return broker;
    throw notFound;
  });
  return Promise.any(searches).catch(({ errors }: AggregateError) => {
    throw errors.find((error) => error !== notFound) ?? notFound;
  });
}

export async function deleteGroup(coordinator: Connection, groupId: string): Promise<void> {
  throwIfFailed((await coordinator.send(DeleteGroups, { groupsNames: [groupId] })).results[0]);
}
