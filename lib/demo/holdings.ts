import { readFile, rename, writeFile } from "node:fs/promises";
import * as z from "zod";
import type { KafkaClient, TopicMetadata } from "@/lib/kafka/client";
import { fetchCommits, listGroups } from "@/lib/kafka/groups";
import { describeMembers } from "@/lib/kafka/members";
import { ASSIGNOR } from "./consumer";

/** A stored format. By their names in the script: what the demo made, under the names that were free. */
const holdings = z.object({
  topics: z.record(z.string(), z.object({ name: z.string(), id: z.string() })),
  groups: z.record(z.string(), z.string()),
});
export type Holdings = z.infer<typeof holdings>;
export type HeldTopic = Holdings["topics"][string];

export async function loadHoldings(file: string): Promise<Holdings> {
  try {
    return holdings.parse(JSON.parse(await readFile(file, "utf8")));
  } catch {
    // With no record the demo owns nothing, which is the safe way to be wrong.
    return { topics: {}, groups: {} };
  }
}

export async function saveHoldings(file: string, held: Holdings): Promise<void> {
  await writeFile(`${file}.new`, JSON.stringify(held), { flush: true });
  await rename(`${file}.new`, file);
}

/** A topic is the demo's only under the id that it was made with. */
export const findHeld = (topics: TopicMetadata[], held: HeldTopic | undefined) =>
  topics.find(({ name, topicId }) => name === held?.name && topicId === held.id);

/** Drops what has since been deleted or become someone else's, and tells which names are in use. */
export async function verifyHoldings(client: KafkaClient, recorded: Holdings) {
  const { brokers, topics } = await client.metadata();
  const ownTopics = Object.entries(recorded.topics).filter(([, held]) => findHeld(topics, held));
  const isOwnTopic = (name: string) => ownTopics.some(([, held]) => held.name === name);

  const groupNames = new Set<string>();
  const foreign = new Set<string>();
  for (const { nodeId } of brokers) {
    const coordinator = await client.broker(nodeId);
    const listed = (await listGroups(coordinator)).map(({ groupId }) => groupId);
    for (const name of listed) groupNames.add(name);
    // Groups have no id, so one is the demo's while no other member or commit has appeared in it.
    const claimed = Object.values(recorded.groups).filter((name) => listed.includes(name));
    const commits = await fetchCommits(coordinator, claimed);
    const memberships = await describeMembers(coordinator, "classic", claimed);
    for (const name of claimed) {
      const membership = memberships.get(name);
      const hasOwnMembers =
        membership && membership.state !== "Dead" && [ASSIGNOR, ""].includes(membership.assignor);
      if (!hasOwnMembers || !commits.get(name)?.every((topic) => isOwnTopic(topic.name))) foreign.add(name);
    }
  }

  const ownGroups = Object.entries(recorded.groups).filter(
    ([, name]) => groupNames.has(name) && !foreign.has(name),
  );
  return {
    held: { topics: Object.fromEntries(ownTopics), groups: Object.fromEntries(ownGroups) } satisfies Holdings,
    topicNames: new Set(topics.map(({ name }) => name ?? "")),
    groupNames,
  };
}

export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}
