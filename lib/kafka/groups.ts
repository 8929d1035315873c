import { ErrorCode } from "@/lib/wire/errors";
import { DeleteGroups, DescribeShareGroupOffsets, ListGroups, OffsetFetch } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import type { Connection } from "./connection";
import { KafkaError, throwIfFailed, unanswered } from "./errors";

export const GROUPS_PER_REQUEST = 200;
const FIRST_BATCHED_OFFSET_FETCH = 8;

export interface TopicCommits {
  name: string;
  /** Only a share group's coordinator tells a `lag`. */
  partitions: { partitionIndex: number; committedOffset: bigint; lag?: bigint }[];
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
  const keep = (groupId: string, { errorCode, topics }: { errorCode: number; topics: TopicCommits[] }) => {
    if (errorCode === ErrorCode.None) commits.set(groupId, topics);
  };
  const requests =
    (coordinator.versionOf(OffsetFetch) ?? 0) >= FIRST_BATCHED_OFFSET_FETCH
      ? chunks(groupIds, GROUPS_PER_REQUEST).map(async (run) => {
          const { groups } = await coordinator.send(OffsetFetch, {
            groups: run.map((groupId) => ({ groupId })),
          });
          for (const group of groups) keep(group.groupId, group);
        })
      : groupIds.map(async (groupId) => keep(groupId, await coordinator.send(OffsetFetch, { groupId })));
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
        partitions: partitions.map((partition) => ({ ...partition, committedOffset: partition.startOffset })),
      }));
      starts.set(groupId, commits);
    }
  }
  return starts;
}

/** Asks the broker that lists the group, so that deleting an unknown one creates nothing. */
export async function deleteGroup(client: KafkaClient, groupId: string): Promise<void> {
  const { brokers } = await client.metadata([]);
  const notFound = new KafkaError(ErrorCode.GroupIdNotFound);
  const searches = brokers.map(async ({ nodeId }) => {
    const broker = await client.broker(nodeId);
    if ((await listGroups(broker)).some((group) => group.groupId === groupId)) return broker;
    throw notFound;
  });
  const coordinator = await Promise.any(searches).catch(({ errors }: AggregateError) => {
    throw errors.find((error) => error !== notFound) ?? notFound;
  });
  throwIfFailed((await coordinator.send(DeleteGroups, { groupsNames: [groupId] })).results[0]);
}
