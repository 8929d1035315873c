import { isDeepStrictEqual } from "node:util";
import { ErrorCode } from "@/lib/wire/errors";
import type { Configs } from "../config/configs";
import { Refusal } from "../refusal";
import type { Controller, Draft } from "./controller";
import type { PartitionMetadata, TopicMetadata } from "./metadata";

export const NO_LEADER = -1;

type Edit = (partition: PartitionMetadata, topic: TopicMetadata, index: number) => PartitionMetadata;

export const without = (nodeIds: readonly number[], gone: readonly number[]) =>
  nodeIds.filter((id) => !gone.includes(id));

/** As it will be once any move is over. */
export const replicationFactor = ({ replicas, move }: PartitionMetadata) =>
  replicas.length - (move?.removing.length ?? 0);

/** Changes to single partitions, gathered so that each topic is written once. */
export class PartitionEdits {
  private readonly edited = new Map<string, TopicMetadata>();

  constructor(private readonly leadership: Leadership) {}

  get(topic: TopicMetadata, index: number): PartitionMetadata {
    const partition = (this.edited.get(topic.id) ?? topic).partitions[index];
    if (!partition)
      throw new Refusal(ErrorCode.UnknownTopicOrPartition, `${topic.name} has no partition ${index}`);
    return partition;
  }

  /** Whatever follows from the change, such as a new leader, is part of it. */
  set(topic: TopicMetadata, index: number, wanted: PartitionMetadata): void {
    const before = this.get(topic, index);
    const after = this.leadership.settled(wanted, topic);
    if (after === before || isDeepStrictEqual(after, before)) return;
    const copy = this.edited.get(topic.id) ?? { ...topic, partitions: [...topic.partitions] };
    const leaderEpoch = after.leader === before.leader ? after.leaderEpoch : before.leaderEpoch + 1;
    copy.partitions[index] = { ...after, leaderEpoch };
    this.edited.set(topic.id, copy);
  }

  addTo(draft: Draft): void {
    for (const topic of this.edited.values()) draft.put("topic", topic.id, topic);
  }
}

/** Decides who leads each partition and who is in sync, from which brokers are alive. */
export class Leadership {
  constructor(
    private readonly controller: Controller,
    private readonly configs: Configs,
  ) {}

  edit<Result>(plan: (edits: PartitionEdits) => Result): Promise<Result> {
    return this.controller.change((draft) => {
      const edits = new PartitionEdits(this);
      const result = plan(edits);
      edits.addTo(draft);
      return result;
    });
  }

  /** Without an edit, it only draws the consequences of a broker that came or went. */
  editAll(edit: Edit = (partition) => partition): Promise<void> {
    return this.edit((edits) => {
      for (const topic of this.controller.metadata.topic.values()) {
        for (const [index, partition] of topic.partitions.entries())
          edits.set(topic, index, edit(partition, topic, index));
      }
    });
  }

  /** The first replica leads wherever it can, which spreads the leaders as they were placed. */
  withPreferredLeader(partition: PartitionMetadata): PartitionMetadata {
    const [preferred = NO_LEADER] = partition.replicas;
    if (partition.leader === preferred) throw new Refusal(ErrorCode.ElectionNotNeeded);
    if (!this.canLead(partition, preferred)) throw new Refusal(ErrorCode.PreferredLeaderNotAvailable);
    return { ...partition, leader: preferred };
  }

  /** Gives up the records that only the dead replicas have. */
  withUncleanLeader(partition: PartitionMetadata): PartitionMetadata {
    if (partition.leader !== NO_LEADER) throw new Refusal(ErrorCode.ElectionNotNeeded);
    const leader = partition.replicas.find((id) => this.controller.liveNodeIds.has(id));
    if (leader === undefined) throw new Refusal(ErrorCode.EligibleLeadersNotAvailable);
    return { ...partition, leader, isr: [leader] };
  }

  canLead({ isr }: PartitionMetadata, nodeId: number): boolean {
    return isr.includes(nodeId) && this.controller.liveNodeIds.has(nodeId);
  }

  settled(wanted: PartitionMetadata, topic: TopicMetadata): PartitionMetadata {
    const { liveNodeIds } = this.controller;
    const isAlive = (id: number) => liveNodeIds.has(id);
    if (!wanted.move && wanted.isr.includes(wanted.leader) && wanted.isr.every(isAlive)) return wanted;

    // The last replicas in sync stay so while they are down, as nobody else has all the records.
    const partition = withMoveCompleted({
      ...wanted,
      isr: wanted.isr.some(isAlive) ? wanted.isr.filter(isAlive) : wanted.isr,
    });
    const leader =
      [partition.leader, ...partition.replicas].find((id) => this.canLead(partition, id)) ?? NO_LEADER;
    const allowsUnclean =
      this.configs.ofTopic(topic.configs, "unclean.leader.election.enable").value === "true";
    const goesUnclean = leader === NO_LEADER && allowsUnclean && partition.replicas.some(isAlive);
    return goesUnclean ? this.withUncleanLeader({ ...partition, leader }) : { ...partition, leader };
  }
}

/** The old replicas go once the new ones are in sync. */
function withMoveCompleted(moving: PartitionMetadata): PartitionMetadata {
  const { move, ...partition } = moving;
  const isr = without(partition.isr, move?.removing ?? []);
  if (!move || isr.length === 0 || without(move.adding, isr).length > 0) return moving;
  return { ...partition, replicas: without(partition.replicas, move.removing), isr };
}

/** A move to `target`, which replaces any move under way. Null only calls that one off. */
export function withMove(current: PartitionMetadata, target: number[] | null): PartitionMetadata {
  const { move, ...partition } = current;
  if (!target && !move) throw new Refusal(ErrorCode.NoReassignmentInProgress);
  const original = move?.original ?? partition.replicas;
  const replicas = target ? [...target, ...without(original, target)] : original;
  const isr = partition.isr.filter((id) => replicas.includes(id));
  if (isr.length === 0 && partition.isr.length > 0) {
    throw new Refusal(
      ErrorCode.InvalidReplicaAssignment,
      "That would drop the only replicas that are in sync",
    );
  }
  if (!target) return { ...partition, replicas, isr };
  return {
    ...partition,
    replicas,
    isr,
    move: { original, adding: without(target, original), removing: without(original, target) },
  };
}
