import { ElectionType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { AlterPartitionReassignments, ElectLeaders, ListPartitionReassignments } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";
import { byTopic, type Place } from "./partition-map";
import { sendToController } from "./topics";

const timeoutMs = 15_000;
/** A controller writes each request's changes as one batch, whose size is limited. */
const PARTITIONS_PER_REQUEST = 1_000;

export interface OngoingMove extends Place {
  /** The old and the new ones together. */
  replicas: number[];
  adding: number[];
  removing: number[];
}

export async function listMoves(client: KafkaClient): Promise<OngoingMove[]> {
  const response = await sendToController(client, ListPartitionReassignments, { topics: null, timeoutMs });
  throwIfFailed(response);
  return response.topics.flatMap(({ name, partitions }) =>
    partitions.map(({ partitionIndex, replicas, addingReplicas, removingReplicas }) => ({
      topic: name,
      partition: partitionIndex,
      replicas,
      adding: addingReplicas,
      removing: removingReplicas,
    })),
  );
}

/** Null for `to` calls a move off. Each partition succeeds or fails alone; the first failure is thrown. */
export async function reassign(client: KafkaClient, moves: (Place & { to: number[] | null })[]) {
  for (const run of chunks(moves, PARTITIONS_PER_REQUEST)) {
    const topics = byTopic(run).map(({ topic: name, partitions: own }) => ({
      name,
      partitions: own.map(({ partition, to }) => ({ partitionIndex: partition, replicas: to })),
    }));
    const response = await sendToController(client, AlterPartitionReassignments, { topics, timeoutMs });
    throwIfFailed(response);
    for (const result of response.responses.flatMap(({ partitions }) => partitions)) {
      if (result.errorCode !== ErrorCode.NoReassignmentInProgress) throwIfFailed(result);
    }
  }
}

/** Gives the partitions that their preferred replica now leads. The others' is down or out of sync. */
export async function electPreferredLeaders(client: KafkaClient, partitions: Place[]) {
  const elected: Place[] = [];
  for (const run of chunks(partitions, PARTITIONS_PER_REQUEST)) {
    const response = await sendToController(client, ElectLeaders, {
      electionType: ElectionType.Preferred,
      topicPartitions: byTopic(run).map(({ topic, partitions: own }) => ({
        topic,
        partitions: own.map(({ partition }) => partition),
      })),
      timeoutMs,
    });
    throwIfFailed(response);
    for (const { topic, partitionResult } of response.replicaElectionResults) {
      for (const result of partitionResult) {
        if (result.errorCode === ErrorCode.PreferredLeaderNotAvailable) continue;
        if (result.errorCode !== ErrorCode.ElectionNotNeeded) throwIfFailed(result);
        elected.push({ topic, partition: result.partitionId });
      }
    }
  }
  return elected;
}
