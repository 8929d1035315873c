import { ElectionType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { ElectLeaders } from "@/lib/wire/messages";
import { attempt, outcomeOf, Refusal } from "../refusal";
import { defineHandler } from "./handler";

/** Without a list it tries every partition, and leaves out those that needed no election. */
export const electLeaders = defineHandler(
  ElectLeaders,
  async (request, { leadership, metadata, topics }, { rights }) => {
    const everything = () =>
      Array.from(metadata.topic.values(), ({ name, partitions }) => ({
        topic: name,
        partitions: [...partitions.keys()],
      }));
    try {
      rights.demand("Alter", "Cluster");
      if (!Object.values<number>(ElectionType).includes(request.electionType))
        throw new Refusal(ErrorCode.InvalidRequest);
      const replicaElectionResults = await leadership.edit((edits) => {
        const elect = (name: string, index: number) => {
          const topic = topics.named(name);
          const partition = edits.get(topic, index);
          const isPreferred = request.electionType === ElectionType.Preferred;
          edits.set(
            topic,
            index,
            isPreferred ? leadership.withPreferredLeader(partition) : leadership.withUncleanLeader(partition),
          );
        };
        return (request.topicPartitions ?? everything()).map(({ topic, partitions }) => ({
          topic,
          partitionResult: partitions
            .map((partitionId) => ({ partitionId, ...attempt(() => elect(topic, partitionId)) }))
            .filter(({ errorCode }) => request.topicPartitions || errorCode !== ErrorCode.ElectionNotNeeded),
        }));
      });
      return { replicaElectionResults };
    } catch (error) {
      const outcome = outcomeOf(error);
      const fail = (partitionId: number) => ({ partitionId, ...outcome });
      const failed = request.topicPartitions?.map(({ topic, partitions }) => ({
        topic,
        partitionResult: partitions.map(fail),
      }));
      return { errorCode: outcome.errorCode, replicaElectionResults: failed ?? [] };
    }
  },
);
