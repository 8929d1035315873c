import { ErrorCode } from "@/lib/wire/errors";
import { AlterPartitionReassignments } from "@/lib/wire/messages";
import { type PartitionEdits, replicationFactor, withMove } from "../controller/leadership";
import { attempt, type Outcome, outcomeOf, Refusal, SUCCESS } from "../refusal";
import { defineHandler } from "./handler";

/** Answers once the moves have begun. Null replicas call a move off. */
export const alterPartitionReassignments = defineHandler(
  AlterPartitionReassignments,
  async (request, { leadership, topics }, { rights }) => {
    const { allowReplicationFactorChange } = request;
    const answer = (outcomeFor: (name: string, index: number, replicas: number[] | null) => Outcome) =>
      request.topics.map(({ name, partitions }) => ({
        name,
        partitions: partitions.map(({ partitionIndex, replicas }) => ({
          partitionIndex,
          ...outcomeFor(name, partitionIndex, replicas),
        })),
      }));
    const move = (edits: PartitionEdits, name: string, index: number, target: number[] | null) => {
      const topic = topics.named(name);
      const partition = edits.get(topic, index);
      if (target) topics.checkReplicas(target, target.length);
      const factor = replicationFactor(partition);
      if (target && !allowReplicationFactorChange && target.length !== factor) {
        throw new Refusal(
          ErrorCode.InvalidReplicationFactor,
          `That would change the replication factor from ${factor}`,
        );
      }
      edits.set(topic, index, withMove(partition, target));
    };
    try {
      rights.demand("Alter", "Cluster");
      const responses = await leadership.edit((edits) =>
        answer((...asked) => attempt(() => move(edits, ...asked))),
      );
      return { ...SUCCESS, allowReplicationFactorChange, responses };
    } catch (error) {
      return { ...outcomeOf(error), responses: answer(() => outcomeOf(error)) };
    }
  },
);
