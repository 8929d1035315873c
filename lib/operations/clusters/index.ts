import type { ClusterSummary } from "@/lib/contract/clusters";
import type { Monitor } from "@/lib/monitor/monitor";
import { hasAccess } from "../access";
import { operations } from "../implement";

function summarize({ name, options, snapshot, problem, intervalMs }: Monitor): ClusterSummary {
  return {
    name,
    bootstrapServers: options.bootstrapServers,
    embedded: options.embedded,
    readOnly: options.readOnly ?? false,
    state: problem ? "down" : snapshot ? "up" : "connecting",
    problem,
    clusterId: snapshot?.clusterId ?? null,
    sampledAt: snapshot?.sampledAt ?? null,
    sampleIntervalMs: intervalMs,
  };
}

export const clusters = {
  list: operations.clusters.list.handler(({ context }) => {
    const items = [...context.services.monitors.values()]
      .filter(({ name }) => hasAccess(context, { cluster: name, anyPart: true }))
      .map(summarize);
    return { items, total: items.length };
  }),
};
