import assert from "node:assert/strict";
import { OffsetFetch } from "@/lib/wire/messages";
import { commitOffsets, createTopics, recordCount, writeToEveryPartition } from "../support/bulk-load";
import { poll } from "../support/poll";
import { ask } from "../support/raw-connection";
import { alternate, type Contestant, sides, withBroker } from "./contestants";
import { type Plan, type Scenario, timeMs } from "./report";

const PARTITIONS = 5;
const TOPICS_PER_GROUP = 5;
const RECORDS = 10;
const COMMITTED = 3;
const OFFSETS_BY_NAME = 9;

export interface Size {
  topics: number;
  groups: number;
}

export const largeSize = ({ scaled }: Plan): Size => ({
  topics: Math.max(scaled(3_000), TOPICS_PER_GROUP),
  groups: scaled(2_000),
});

const topicsOf = (size: Size) => Array.from({ length: size.topics }, (_, index) => `topic-${index}`);

const groupsOf = (size: Size) =>
  Array.from({ length: size.groups }, (_, group) => ({
    groupId: `group-${group}`,
    topics: Array.from(
      { length: TOPICS_PER_GROUP },
      (_, step) => `topic-${(group * TOPICS_PER_GROUP + step) % size.topics}`,
    ),
  }));

/** Of all groups together. */
export const lagOf = (size: Size) => size.groups * TOPICS_PER_GROUP * PARTITIONS * (RECORDS - COMMITTED);

export async function fill({ port }: Pick<Contestant, "port">, size: Size) {
  await createTopics(port, topicsOf(size), PARTITIONS);
  await writeToEveryPartition(port, topicsOf(size), PARTITIONS, RECORDS);
  await commitOffsets(port, groupsOf(size), PARTITIONS, COMMITTED);
}

/** Until every record and every commit can be read again. */
async function restart(broker: Contestant, size: Size) {
  await broker.start();
  assert.equal(
    await recordCount(broker.port, topicsOf(size), PARTITIONS),
    size.topics * PARTITIONS * RECORDS,
  );
  const request = { groups: groupsOf(size).map(({ groupId }) => ({ groupId, topics: null })) };
  const { groups } = await poll(
    () => ask(broker.port, OffsetFetch, request, OFFSETS_BY_NAME),
    (answer) => answer.groups.every(({ errorCode }) => errorCode === 0),
  );
  const commits = groups.flatMap(({ topics }) => topics.flatMap(({ partitions }) => partitions));
  assert.equal(commits.length, size.groups * TOPICS_PER_GROUP * PARTITIONS);
  assert(commits.every(({ committedOffset }) => committedOffset === BigInt(COMMITTED)));
}

export const largeFill: Scenario = async (plan) => {
  const size = largeSize(plan);
  const results = await alternate(plan.runs, (name) =>
    withBroker(name, async (broker) => {
      await broker.start();
      const fillMs = await timeMs(() => fill(broker, size));
      await broker.kill();
      return { fillMs, restartMs: await timeMs(() => restart(broker, size)) };
    }),
  );
  return [
    { work: "Making and filling the large cluster", unit: "ms", ...sides(results, "fillMs"), target: 2 },
    { work: "Restarting it after kill -9", unit: "ms", ...sides(results, "restartMs"), target: 2 },
  ];
};
