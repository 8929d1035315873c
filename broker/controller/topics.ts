import { randomBytes } from "node:crypto";
import { ConfigResourceType, OFFSETS_TOPIC, SCHEMAS_TOPIC, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Configs } from "../config/configs";
import { checkOverrides } from "../config/validation";
import { Refusal } from "../refusal";
import type { Controller, Draft } from "./controller";
import { replicationFactor as factorOf, without } from "./leadership";
import type { PartitionMetadata, TopicMetadata } from "./metadata";

export const METADATA_TOPIC = "__cluster_metadata";
const MAX_NAME_LENGTH = 249;
const MAX_PARTITIONS_PER_REQUEST = 10_000;
const MAX_PARTITIONS = 200_000;

const INTERNAL_TOPICS = new Map<string, "offsets.topic" | "transaction.state.log">([
  [OFFSETS_TOPIC, "offsets.topic"],
  [TRANSACTIONS_TOPIC, "transaction.state.log"],
]);

export const isInternal = (name: string) => INTERNAL_TOPICS.has(name);

export const isValidTopicName = (name: string) =>
  name.length <= MAX_NAME_LENGTH && /^[\w.-]+$/.test(name) && name !== "." && name !== "..";

export interface NewTopic {
  name: string;
  /** -1, or nothing, takes the broker's default. */
  numPartitions?: number;
  replicationFactor?: number;
  assignments?: { partitionIndex: number; brokerIds: number[] }[];
  configs?: { name: string; value: string | null }[];
}

/** Kafka's tools would take an id that starts with a dash for a flag. */
export function randomId(): string {
  const id = randomBytes(16).toString("base64url");
  return id.startsWith("-") ? randomId() : id;
}

/** Kafka's metrics cannot tell these two characters apart, so it refuses names that differ only in them. */
const collisionKey = (name: string) => name.replaceAll(".", "_");

/** The rules for creating, growing and deleting topics. Each method drafts a change or refuses. */
export class Topics {
  private readonly namesByCollisionKey = new Map<string, string>();

  constructor(
    private readonly controller: Controller,
    private readonly configs: Configs,
  ) {
    const track = (after?: TopicMetadata, before?: TopicMetadata) => {
      if (before) this.namesByCollisionKey.delete(collisionKey(before.name));
      if (after) this.namesByCollisionKey.set(collisionKey(after.name), after.name);
    };
    for (const topic of controller.metadata.topic.values()) track(topic);
    controller.metadata.watch("topic", track);
  }

  named(name: string): TopicMetadata {
    const topic = this.controller.metadata.topicsByName.get(name);
    if (!topic) throw new Refusal(ErrorCode.UnknownTopicOrPartition, `There is no topic ${name}`);
    return topic;
  }

  /** Creates the topics that are missing, with the broker's defaults. Returns why any could not be made. */
  async ensure(topics: NewTopic[]): Promise<Map<string, Refusal>> {
    const { topicsByName } = this.controller.metadata;
    const missing = new Map(
      topics.filter(({ name }) => !topicsByName.has(name)).map((topic) => [topic.name, topic]),
    );
    const failures = new Map<string, Refusal>();
    if (missing.size === 0) return failures;
    const results = await this.controller.changeEach([...missing.values()], (topic, draft) => {
      if (!topicsByName.has(topic.name)) this.create(topic, draft);
    });
    for (const { item, errorCode, errorMessage } of results) {
      if (errorCode !== ErrorCode.None) failures.set(item.name, new Refusal(errorCode, errorMessage ?? ""));
    }
    return failures;
  }

  create(requested: NewTopic, draft: Draft): TopicMetadata {
    const { name, configs = [], ...shape } = this.internalTopic(requested.name) ?? requested;
    this.checkName(name);
    const entries = configs.map((config) => [config.name, config.value] as const);
    // Whoever happens to create it first, retention must not take the registry's schemas.
    if (name === SCHEMAS_TOPIC && !entries.some(([key]) => key === "cleanup.policy")) {
      entries.push(["cleanup.policy", "compact"]);
    }
    const overrides = checkOverrides(this.configs, ConfigResourceType.Topic, entries);
    const partitions = shape.assignments?.length ? this.assigned(shape, draft) : this.placed(shape, draft);
    const topic = { id: randomId(), name, configs: overrides, partitions };
    draft.put("topic", topic.id, topic);
    return topic;
  }

  grow(topic: TopicMetadata, count: number, assignments: number[][] | undefined, draft: Draft): void {
    // A coordinator finds its records by the number of partitions.
    refuseInternal(topic, "grow");
    const current = topic.partitions.length;
    if (count <= current) {
      throw new Refusal(
        ErrorCode.InvalidPartitions,
        `The topic has ${current} partitions, and can only get more`,
      );
    }
    const factor = factorOf(topic.partitions[0] as PartitionMetadata);
    if (assignments && assignments.length !== count - current) {
      throw new Refusal(
        ErrorCode.InvalidReplicaAssignment,
        `Give one assignment for each of the ${count - current} new partitions`,
      );
    }
    for (const assigned of assignments ?? []) this.checkReplicas(assigned, factor);
    this.claim(count - current, draft);
    const added = (assignments ?? this.spread(count - current, factor, draft)).map((replicas) =>
      this.newPartition(replicas),
    );
    draft.put("topic", topic.id, { ...topic, partitions: [...topic.partitions, ...added] });
  }

  delete(topic: TopicMetadata, draft: Draft): void {
    refuseInternal(topic, "be deleted");
    draft.put("topic", topic.id, null);
  }

  private internalTopic(name: string): NewTopic | undefined {
    const prefix = INTERNAL_TOPICS.get(name);
    if (!prefix) return undefined;
    const wanted = this.configs.number(`${prefix}.replication.factor`);
    return {
      name,
      numPartitions: this.configs.number(`${prefix}.num.partitions`),
      replicationFactor: Math.min(wanted, this.controller.nodeIds.length),
      configs: [
        { name: "cleanup.policy", value: "compact" },
        { name: "compression.type", value: "producer" },
        { name: "segment.bytes", value: this.configs.text(`${prefix}.segment.bytes`) },
      ],
    };
  }

  private checkName(name: string): void {
    if (name === METADATA_TOPIC) throw new Refusal(ErrorCode.InvalidRequest, `The name ${name} is reserved`);
    if (!isValidTopicName(name)) {
      throw new Refusal(
        ErrorCode.InvalidTopicException,
        `A topic's name has 1 to ${MAX_NAME_LENGTH} ASCII letters, digits, '.', '_' or '-', and is not '.' or '..'`,
      );
    }
    if (this.controller.metadata.topicsByName.has(name)) {
      throw new Refusal(ErrorCode.TopicAlreadyExists, `Topic '${name}' already exists.`);
    }
    const rival = this.namesByCollisionKey.get(collisionKey(name));
    if (rival)
      throw new Refusal(ErrorCode.InvalidTopicException, `Topic '${name}' collides with the topic ${rival}`);
  }

  private assigned(
    { assignments = [], numPartitions, replicationFactor }: Omit<NewTopic, "name">,
    draft: Draft,
  ) {
    if (numPartitions !== -1 || replicationFactor !== -1) {
      throw new Refusal(ErrorCode.InvalidRequest, "With an assignment, the two counts must be -1");
    }
    const sorted = assignments.toSorted((left, right) => left.partitionIndex - right.partitionIndex);
    if (sorted.some(({ partitionIndex }, index) => partitionIndex !== index)) {
      throw new Refusal(
        ErrorCode.InvalidReplicaAssignment,
        "The partitions must be numbered from 0, without gaps",
      );
    }
    for (const { brokerIds } of sorted) this.checkReplicas(brokerIds, sorted[0]?.brokerIds.length ?? 0);
    this.claim(sorted.length, draft);
    return sorted.map(({ brokerIds }) => this.newPartition(brokerIds));
  }

  private placed({ numPartitions = -1, replicationFactor = -1 }: Omit<NewTopic, "name">, draft: Draft) {
    const count = numPartitions === -1 ? this.configs.number("num.partitions") : numPartitions;
    const factor =
      replicationFactor === -1 ? this.configs.number("default.replication.factor") : replicationFactor;
    const brokers = this.controller.nodeIds.length;
    if (factor >= 1 && count < 1)
      throw new Refusal(ErrorCode.InvalidPartitions, "A topic needs at least one partition");
    if (factor < 1 || factor > brokers) {
      throw new Refusal(
        ErrorCode.InvalidReplicationFactor,
        `The replication factor is ${factor}, but must be from 1 to the number of brokers, which is ${brokers}`,
      );
    }
    this.claim(count, draft);
    return this.spread(count, factor, draft).map((replicas) => this.newPartition(replicas));
  }

  /** Leaders take turns among the brokers that are alive, and those that are not come last. */
  private spread(count: number, factor: number, draft: Draft): number[][] {
    const { nodeIds, liveNodeIds, metadata } = this.controller;
    const alive = nodeIds.filter((id) => liveNodeIds.has(id));
    const down = without(nodeIds, alive);
    const placed = metadata.partitionCount + draft.partitionCount - count;
    return Array.from({ length: count }, (_, index) => {
      const first = (placed + index) % alive.length;
      return [...alive.slice(first), ...alive.slice(0, first), ...down].slice(0, factor);
    });
  }

  private newPartition(replicas: number[]): PartitionMetadata {
    const isr = replicas.filter((id) => this.controller.liveNodeIds.has(id));
    if (isr[0] === undefined)
      throw new Refusal(ErrorCode.InvalidReplicaAssignment, "None of those brokers is running");
    return { replicas, isr, leader: isr[0], leaderEpoch: 0, startOffset: 0 };
  }

  checkReplicas(replicas: number[], factor: number): void {
    const known = new Set(replicas.filter((nodeId) => this.controller.nodeIds.includes(nodeId)));
    if (factor === 0 || replicas.length !== factor || known.size !== factor) {
      throw new Refusal(
        ErrorCode.InvalidReplicaAssignment,
        "Each partition needs the same number of different, known brokers",
      );
    }
  }

  private claim(count: number, draft: Draft): void {
    const total = draft.partitionCount + count;
    if (
      total > MAX_PARTITIONS_PER_REQUEST ||
      total + this.controller.metadata.partitionCount > MAX_PARTITIONS
    ) {
      throw new Refusal(
        ErrorCode.PolicyViolation,
        `One request can add ${MAX_PARTITIONS_PER_REQUEST} partitions, up to ${MAX_PARTITIONS} in all`,
      );
    }
    draft.partitionCount = total;
  }
}

function refuseInternal({ name }: TopicMetadata, what: string): void {
  if (isInternal(name))
    throw new Refusal(ErrorCode.InvalidRequest, `The internal topic ${name} cannot ${what}`);
}
