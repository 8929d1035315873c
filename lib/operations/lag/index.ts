import { call } from "@orpc/server";
import { formatExact, formatSeconds } from "@/lib/contract/format";
import type { GroupDetail, GroupPartition } from "@/lib/contract/groups";
import { STATUSES } from "@/lib/contract/groups-status";
import { EXPLAINED_PARTITIONS } from "@/lib/contract/lag";
import { lag as text } from "@/lib/i18n/en/lag";
import { causeText, reasonText } from "@/lib/i18n/sentences";
import { get } from "../groups/get";
import { operations } from "../implement";

const worstFirst = (a: GroupPartition, b: GroupPartition) =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || Number(b.lag) - Number(a.lag);

function sentencesOf(group: GroupDetail): string[] {
  const { name, status, lag, lagIsUpperBound, lagSeconds, lagSecondsBasis } = group;
  const sentences = [`${name} ${text.verbs[status]}.`, reasonText(group.reason)];
  if (Number(lag) > 0) {
    const basis = { sampled: "", estimate: "about ", "at-least": "at least " }[lagSecondsBasis];
    const waited = lagSeconds === null ? "" : `; the oldest has waited ${basis}${formatSeconds(lagSeconds)}`;
    sentences.push(`Left to read: ${lagIsUpperBound ? "at most " : ""}${formatExact(lag ?? 0)}${waited}.`);
  }
  if (group.incomplete) sentences.push("Some partitions did not answer, and the sums leave them out.");
  return [...sentences, ...group.causes.map(causeText)];
}

export const lag = {
  explain: operations.lag.explain.handler(async ({ input, context }) => {
    const group = await call(get, input, { context });
    const members = new Map(group.members.map((member) => [member.memberId, member]));
    const worst = group.partitions.toSorted(worstFirst).slice(0, EXPLAINED_PARTITIONS);
    return {
      ...group,
      sentences: sentencesOf(group),
      partitionCount: group.partitions.length,
      worstPartitions: worst.map((partition) => {
        const { clientId = null, host = null } = members.get(partition.memberId ?? "") ?? {};
        return { ...partition, clientId, host };
      }),
    };
  }),
};
