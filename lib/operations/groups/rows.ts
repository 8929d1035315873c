import type { GroupRow } from "@/lib/contract/groups";
import type { Lag } from "@/lib/contract/groups-lag";
import type { Group, LagFigures } from "@/lib/monitor/snapshot";
import { exact, measured } from "../clusters/json";
import type { View } from "../clusters/view";

export function toLag(figures: LagFigures): Lag {
  const { lagIsUpperBound, lagSecondsBasis, status, reason } = figures;
  return {
    lag: exact(figures.lag),
    lagIsUpperBound,
    offsetLag: exact(figures.offsetLag),
    lagSeconds: measured(figures.lagSeconds),
    lagSecondsBasis,
    status,
    reason,
    secondsToCatchUp: reason.code === "catching-up" ? reason.seconds : null,
    secondsUntilLoss: measured(Math.round(figures.secondsUntilLoss)),
    consumedPerSecond: measured(figures.consumed),
  };
}

export function toGroupRow(view: View, group: Group): GroupRow {
  const { name, type, state, members, isStreamsApplication, figures, subscriptions } = group;
  return {
    name,
    type,
    state,
    memberCount: members.length,
    isStreamsApplication,
    incomplete: figures.incomplete,
    ...toLag(figures),
    trend: view.trend("group", name, "lag"),
    topics: subscriptions.map(({ topic }) => topic.name),
  };
}
