import type { Cause } from "@/lib/contract/groups-lag";
import type { ReasonCode } from "@/lib/contract/groups-status";
import { REASON_CODES } from "./figures";
import { isRebalancing, REBALANCE_WINDOW_MS } from "./rebalances";
import type { Group, Snapshot, Topic } from "./snapshot";

const MAX_OF_A_KIND = 3;
const CONSTANT_REBALANCES = 4;
/** A hot partition receives this many times the mean of the topic's others. */
const HOT_FACTOR = 3;

const WORKING = new Set<ReasonCode>(["caught-up", "keeping-up", "catching-up", "falling-behind"]);

interface Place {
  topic: Topic;
  partition: number;
  member: number;
  committed: bigint;
  reason: ReasonCode;
}

function placesOf({ positions }: Snapshot, { subscriptions }: Group): Place[] {
  return subscriptions.flatMap(({ topic, firstRow }) =>
    Array.from({ length: topic.partitionCount }, (_, partition) => ({
      topic,
      partition,
      member: positions.member[firstRow + partition] as number,
      committed: positions.committed[firstRow + partition] as bigint,
      reason: REASON_CODES[positions.reason[firstRow + partition] as number] as ReasonCode,
    })),
  );
}

/** When everything stands still, no one partition or member is the cause. */
function stuck({ members }: Group, places: Place[]): Cause[] {
  const working = new Set(places.filter(({ reason }) => WORKING.has(reason)).map(({ member }) => member));
  if (working.size === 0) return [];
  const byMember = new Map<number, Place[]>();
  for (const place of places.filter(({ reason }) => reason === "stalled")) {
    const stalled = byMember.get(place.member) ?? [];
    stalled.push(place);
    byMember.set(place.member, stalled);
  }
  return [...byMember].flatMap(([index, stalled]): Cause[] => {
    if (!members[index]) return [];
    const { clientId, host } = members[index];
    if (stalled.length > 1 && !working.has(index)) {
      return [{ code: "stuck-member", clientId, host, partitions: stalled.length }];
    }
    return stalled.map(({ topic, partition, committed }) => {
      return {
        code: "stuck-partition",
        topic: topic.name,
        partition,
        offset: String(committed),
        clientId,
        host,
      };
    });
  });
}

function hot({ partitions }: Snapshot, places: Place[]): Cause[] {
  return places.flatMap(({ topic, partition, reason }): Cause | [] => {
    if (reason !== "falling-behind" || topic.partitionCount < 2) return [];
    const share = (partitions.messagesIn[topic.firstRow + partition] as number) / topic.messagesIn;
    if (!(share >= (HOT_FACTOR * (1 - share)) / (topic.partitionCount - 1))) return [];
    return { code: "hot-partition", topic: topic.name, partition, share: Number(share.toFixed(2)) };
  });
}

/** Members of a share group read partitions together, and idle Streams threads may hold standby tasks. */
function idleMembers({ members, state, type, isStreamsApplication }: Group, places: Place[]): Cause[] {
  if (state !== "Stable" || type === "share" || isStreamsApplication || places.length === 0) return [];
  const idle = members.filter(({ assignment }) =>
    assignment.every(({ partitions }) => partitions.length === 0),
  ).length;
  const partitions = places.filter(({ member }) => member >= 0).length;
  const isCause = partitions > 0 && members.length > partitions;
  return isCause ? [{ code: "idle-members", members: members.length, partitions, idle }] : [];
}

function rebalancing({ recentRebalances: count, state, figures }: Group): Cause[] {
  const isCause =
    count >= CONSTANT_REBALANCES || (count > 0 && isRebalancing(state) && figures.status === "stalled");
  return isCause ? [{ code: "rebalancing", count, seconds: REBALANCE_WINDOW_MS / 1000 }] : [];
}

function openTransactions({ partitions }: Snapshot, places: Place[]): Cause[] {
  return places
    .filter(({ reason }) => reason === "blocked")
    .map(({ topic, partition }) => {
      const offset = String(partitions.lastStable[topic.firstRow + partition]);
      return { code: "open-transaction", topic: topic.name, partition, offset };
    });
}

/** Why a group is behind, as far as the samples show it. */
export function causesOf(snapshot: Snapshot, group: Group): Cause[] {
  const places = placesOf(snapshot, group);
  const kinds = [
    stuck(group, places),
    openTransactions(snapshot, places),
    rebalancing(group),
    hot(snapshot, places),
    idleMembers(group, places),
  ];
  return kinds.flatMap((causes) => causes.slice(0, MAX_OF_A_KIND));
}
