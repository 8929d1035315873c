import { refusal } from "@/lib/contract/errors";
import type { Metric, SeriesKind } from "@/lib/contract/series";
import type { Monitor } from "@/lib/monitor/monitor";
import { isStoredAsSeen, narrow } from "@/lib/monitor/narrow";
import type { Broker, Group, Snapshot, Topic } from "@/lib/monitor/snapshot";
import { accessOf, requireAccess } from "../access";
import type { Context } from "../context";

export function monitorOf({ services }: Context, cluster: string): Monitor {
  const monitor = services.monitors.get(cluster);
  if (!monitor) throw refusal("CLUSTER_NOT_FOUND", { cluster });
  return monitor;
}

/** What the caller sees of a cluster. Operations search, count and sum through it, never through the monitor. */
export interface View {
  snapshot: Snapshot;
  freshness: { sampledAt: number; stale: boolean };
  trend(kind: SeriesKind, name: string, metric: Metric): (number | null)[];
}

/** It never waits for Kafka. */
export function viewOf(context: Context, cluster: string, { trends = true } = {}): View {
  requireAccess(context, { cluster, anyPart: true });
  const { snapshot: whole, stale, problem } = monitorOf(context, cluster);
  if (!whole) {
    throw refusal("CLUSTER_UNREACHABLE", {
      cluster,
      detail: problem?.detail ?? "Osprey is still connecting.",
    });
  }
  const snapshot = narrow(whole, cluster, accessOf(context));
  return {
    snapshot,
    freshness: { sampledAt: snapshot.sampledAt, stale },
    trend: (kind, name, metric) =>
      trends && isStoredAsSeen(snapshot, whole, { kind, name }, metric)
        ? context.services.history.trend(cluster, kind, name, metric)
        : [],
  };
}

export function brokerIn({ snapshot }: View, broker: number): Broker {
  const found = snapshot.brokers.find(({ id }) => id === broker);
  if (!found) throw refusal("BROKER_NOT_FOUND", { broker });
  return found;
}

export function topicIn({ snapshot }: View, topic: string): Topic {
  const found = snapshot.topics.get(topic);
  if (!found) throw refusal("TOPIC_NOT_FOUND", { topic });
  return found;
}

export function groupIn({ snapshot }: View, group: string): Group {
  const found = snapshot.groups.get(group);
  if (!found) throw refusal("GROUP_NOT_FOUND", { group });
  return found;
}
