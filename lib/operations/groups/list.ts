import { STATUSES, type Status } from "@/lib/contract/groups-status";
import { byRelevance, paginate } from "@/lib/contract/paginate";
import { viewOf } from "../clusters/view";
import { operations } from "../implement";
import { toGroupRow } from "./rows";

export const list = operations.groups.list.handler(({ input, context }) => {
  const view = viewOf(context, input.cluster, input);
  const groups = [...view.snapshot.groups.values()];
  const statusCounts: Partial<Record<Status, number>> = {};
  for (const { figures } of groups) statusCounts[figures.status] = (statusCounts[figures.status] ?? 0) + 1;

  const wanted = input.status ? groups.filter(({ figures }) => figures.status === input.status) : groups;
  const { rows, total } = paginate(wanted, input, ({ name }) => name, {
    name: ({ name }) => name,
    relevance: byRelevance,
    state: ({ state }) => state,
    status: ({ figures }) => -STATUSES.indexOf(figures.status),
    members: ({ members }) => members.length,
    lag: ({ figures }) => figures.lag,
    lagSeconds: ({ figures }) => figures.lagSeconds,
    consumed: ({ figures }) => figures.consumed,
  });
  return { items: rows.map((group) => toGroupRow(view, group)), total, statusCounts, ...view.freshness };
});
