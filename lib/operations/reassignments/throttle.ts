import type { Move } from "@/lib/contract/reassignments";
import type { KafkaClient } from "@/lib/kafka/client";
import {
  alterEach,
  type ConfigOwner,
  describeBrokerConfigs,
  type OwnedEdits,
  readTopicSettings,
} from "@/lib/kafka/configs";
import { hasCode } from "@/lib/kafka/errors";
import { byTopic } from "@/lib/kafka/partition-map";
import { splitList } from "@/lib/wire/configs";
import { ConfigSource } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";

const RATES = ["leader.replication.throttled.rate", "follower.replication.throttled.rate"];

/** As Kafka's own tool lists them: any old replica may have to send, and the new ones receive. */
const LISTS: Record<string, (move: Move) => number[]> = {
  "leader.replication.throttled.replicas": ({ from }) => from,
  "follower.replication.throttled.replicas": ({ from, to }) => to.filter((id) => !from.includes(id)),
};

interface Change {
  owner: ConfigOwner;
  settings: { name: string; before: string | null; after: string }[];
}

async function rateChange(client: KafkaClient, broker: number, bytesPerSecond: number): Promise<Change> {
  const configs = await describeBrokerConfigs(client, broker);
  const settings = RATES.flatMap((name) => {
    const own = configs.find(
      (config) => config.name === name && config.configSource === ConfigSource.DynamicBroker,
    );
    // Some releases hide a rate, which could then not be put back. It stays, and throttles instead of ours.
    return own?.value === null ? [] : { name, before: own?.value ?? null, after: String(bytesPerSecond) };
  });
  return { owner: { broker }, settings };
}

async function listChanges(client: KafkaClient, moves: Move[]): Promise<Change[]> {
  const topics = byTopic(moves);
  const current = await readTopicSettings(
    client,
    topics.map(({ topic }) => topic),
    Object.keys(LISTS),
  );
  return topics.map(({ topic, partitions: own }) => ({
    owner: { topic },
    settings: Object.entries(LISTS).map(([name, brokersOf]) => {
      const before = current.get(topic)?.get(name) || null;
      const ours = own.flatMap((move) => brokersOf(move).map((id) => `${move.partition}:${id}`));
      return {
        name,
        before,
        after: before === "*" ? before : [...new Set([...splitList(before ?? ""), ...ours])].join(),
      };
    }),
  }));
}

/** The settings that throttle these moves, and those that put back what is there now. */
export async function planThrottle(
  client: KafkaClient,
  moves: Move[],
  up: Set<number>,
  bytesPerSecond: number,
) {
  const copying = moves.filter(({ from, to }) => to.some((id) => !from.includes(id)));
  const brokers = [...new Set(copying.flatMap(({ from, to }) => [...from, ...to]))].filter((id) =>
    up.has(id),
  );
  const changes = await Promise.all([
    ...brokers.map((broker) => rateChange(client, broker, bytesPerSecond)),
    listChanges(client, copying),
  ]);
  const editsTo = (state: "before" | "after"): OwnedEdits[] =>
    changes.flat().map(({ owner, settings }) => ({
      owner,
      edits: settings.map((setting) => ({ name: setting.name, value: setting[state] })),
    }));
  return { apply: editsTo("after"), undo: editsTo("before") };
}

/** Gives what could not be put back yet, such as the rate of a broker that is down. */
export async function undoThrottle(client: KafkaClient, undo: OwnedEdits[]): Promise<OwnedEdits[]> {
  const failures = await alterEach(client, undo);
  return failures.flatMap(({ change, error }) =>
    hasCode(error, ErrorCode.UnknownTopicOrPartition) ? [] : change,
  );
}
