import { ListPartitionReassignments } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { defineHandler } from "./handler";

/** Partitions that are unknown, or are not moving, are left out. */
export const listPartitionReassignments = defineHandler(
  ListPartitionReassignments,
  (request, { metadata }, { rights }) => {
    const list = () => {
      rights.demand("Describe", "Cluster");
      const asked =
        request.topics ??
        Array.from(metadata.topic.values(), ({ name, partitions }) => ({
          name,
          partitionIndexes: [...partitions.keys()],
        }));
      const topics = asked.map(({ name, partitionIndexes }) => ({
        name,
        partitions: partitionIndexes.flatMap((partitionIndex) => {
          const { move, replicas = [] } = metadata.topicsByName.get(name)?.partitions[partitionIndex] ?? {};
          return move
            ? { partitionIndex, replicas, addingReplicas: move.adding, removingReplicas: move.removing }
            : [];
        }),
      }));
      return { topics: topics.filter(({ partitions }) => partitions.length > 0) };
    };
    return { topics: [], ...attempt(list) };
  },
);
