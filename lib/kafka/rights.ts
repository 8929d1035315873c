import { AclOperation } from "@/lib/wire/enums";
import { DescribeCluster, DescribeGroups, Metadata } from "@/lib/wire/messages";
import type { KafkaClient } from "./client";
import { unanswered } from "./errors";

/** Whether the cluster has said that our principal may not do this. What it has not said is not denied. */
export type Denies = (operation: keyof typeof AclOperation) => boolean;

/** A negative number stands for no answer. */
const deniesOf =
  (bits = -1): Denies =>
  (operation) =>
    bits >= 0 && (bits & (1 << AclOperation[operation])) === 0;

export async function clusterDenies(client: KafkaClient): Promise<Denies> {
  const request = { includeClusterAuthorizedOperations: true };
  const answer = await client.sendToAny(DescribeCluster, request).catch(unanswered);
  const denies = deniesOf(answer?.clusterAuthorizedOperations);
  // Without Describe no right is told. Alter would have implied it; the others may still be there.
  return (operation) =>
    denies(operation) && (["Describe", "Alter"].includes(operation) || !denies("Describe"));
}

export async function topicDenies(client: KafkaClient, name: string): Promise<Denies> {
  const request = {
    topics: [{ name }],
    allowAutoTopicCreation: false,
    includeTopicAuthorizedOperations: true,
  };
  const answer = await client.sendToAny(Metadata, request).catch(unanswered);
  return deniesOf(answer?.topics[0]?.topicAuthorizedOperations);
}

export async function groupDenies(client: KafkaClient, group: string, coordinator: number): Promise<Denies> {
  const request = { groups: [group], includeAuthorizedOperations: true };
  const answer = await client.send(coordinator, DescribeGroups, request).catch(unanswered);
  return deniesOf(answer?.groups[0]?.authorizedOperations);
}
