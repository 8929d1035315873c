import type { GroupType } from "@/lib/contract/groups-status";
import type { KafkaClient } from "@/lib/kafka/client";
import { KafkaError, unanswered } from "@/lib/kafka/errors";
import { fetchCommits, fetchShareStarts, listGroups } from "@/lib/kafka/groups";
import { describeMembers, GROUP_PROTOCOLS, type GroupProtocol } from "@/lib/kafka/members";
import type { BrokerReading, GroupReading } from "./reading";

const CLASSIC_TYPES = new Map<string, GroupType>([
  ["", "simple"],
  ["consumer", "classic"],
  ["connect", "connect"],
]);

/** Brokers before 3.8 have only classic groups, and tell no type. */
const protocolOf = (groupType: string): GroupProtocol =>
  GROUP_PROTOCOLS.find((protocol) => protocol === groupType.toLowerCase()) ?? "classic";

async function readAll(client: KafkaClient, coordinator: number): Promise<GroupReading[]> {
  const connection = await client.broker(coordinator);
  const listed = (await listGroups(connection))
    .filter(({ groupState }) => groupState !== "Dead")
    .map((group) => ({ ...group, protocol: protocolOf(group.groupType) }));
  const idsOf = (wanted: (group: (typeof listed)[number]) => boolean) =>
    listed.filter(wanted).map(({ groupId }) => groupId);

  const [commits, shareStarts, ...memberships] = await Promise.all([
    fetchCommits(
      connection,
      idsOf(({ protocol }) => protocol !== "share"),
    ),
    fetchShareStarts(
      connection,
      idsOf(({ protocol }) => protocol === "share"),
    ),
    // An empty group has nothing to describe.
    ...GROUP_PROTOCOLS.map((kind) =>
      describeMembers(
        connection,
        kind,
        idsOf(({ protocol, groupState }) => protocol === kind && groupState !== "Empty"),
      ),
    ),
  ]);

  return listed.map(({ groupId, groupState, protocol, protocolType }) => {
    const membership = memberships[GROUP_PROTOCOLS.indexOf(protocol)]?.get(groupId);
    // Without its members a working group would pass for a stopped one.
    const isDescribed = membership !== undefined || groupState === "Empty";
    return {
      name: groupId,
      type: protocol === "classic" ? (CLASSIC_TYPES.get(protocolType) ?? "other") : protocol,
      coordinator,
      state: membership?.state ?? groupState,
      assignor: membership?.assignor ?? "",
      epoch: membership?.epoch,
      members: membership?.members ?? [],
      commits: (isDescribed && (commits.get(groupId) ?? shareStarts.get(groupId))) || null,
    };
  });
}

/** The groups that one broker coordinates, with their members and commits. */
export async function readGroups(
  client: KafkaClient,
  broker: number,
): Promise<{ coordinator: BrokerReading["coordinator"]; groups: GroupReading[] }> {
  try {
    return { coordinator: "listed", groups: await readAll(client, broker) };
  } catch (error) {
    unanswered(error);
    return { coordinator: error instanceof KafkaError ? "refused" : "unreachable", groups: [] };
  }
}
