import type { Mark, Series } from "@/lib/contract/history";
import type { Metric } from "@/lib/contract/series";
import type { Subject } from "@/lib/history/frame";
import type { Part } from "@/lib/history/sum";
import type { Monitor } from "@/lib/monitor/monitor";
import { FROM_GROUPS, isStoredAsSeen } from "@/lib/monitor/narrow";
import type { Snapshot } from "@/lib/monitor/snapshot";
import { hasAccess, requireAccess } from "../access";
import { viewOf } from "../clusters/view";
import type { Context } from "../context";

/** The sum is made anew for each chart, and each part costs a few rows. */
const MAX_PARTS = 400;
const INFLOW: Metric[] = ["messagesIn", "bytesIn"];

const needOf = (cluster: string, { kind, name }: Subject) =>
  kind === "topic" ? { cluster, topic: name } : kind === "group" ? { cluster, group: name } : { cluster };

/** The lag in view is that of the topics in view, or that of the groups, whichever hides nothing. */
function partsOf(seen: Snapshot, whole: Snapshot): { parts: Part[]; withheld?: Series["withheld"] } {
  const topics = [...seen.topics.values()].flatMap(({ name, internal }) =>
    internal ? [] : ({ kind: "topic", name } as const),
  );
  const groups = [...seen.groups.values()].flatMap(({ name, subscriptions }) =>
    subscriptions.length === 0 ? [] : ({ kind: "group", name } as const),
  );
  const hideNothing = (subjects: Subject[]) =>
    subjects.every((one) => isStoredAsSeen(seen, whole, one, "lag"));
  const counting = (subjects: Subject[], metrics: readonly Metric[]) =>
    subjects.map((one) => ({ ...one, metrics }));
  if (hideNothing(topics)) return { parts: counting(topics, [...INFLOW, ...FROM_GROUPS]) };
  const inflow = counting(topics, INFLOW);
  if (hideNothing(groups)) return { parts: [...inflow, ...counting(groups, FROM_GROUPS)] };
  return { parts: inflow, withheld: "outside-scope" };
}

/** A chart for a caller who sees part of the cluster. No figure in it counts a hidden topic or group. */
export async function narrowedSeries(
  context: Context,
  { name: cluster, snapshot: whole }: Monitor,
  subject: Subject,
  read: (parts?: Part[]) => Promise<Series>,
): Promise<Series> {
  if (subject.kind !== "cluster") requireAccess(context, needOf(cluster, subject));
  const seen = viewOf(context, cluster).snapshot;
  // A group's mark may list its topics.
  const visible = (marks: Mark[]) =>
    marks
      .filter((mark) => hasAccess(context, needOf(cluster, mark)))
      .map((mark) => (mark.kind === "group" ? { ...mark, detail: "" } : mark));

  if (subject.kind === "cluster") {
    const { parts, withheld } = partsOf(seen, whole as Snapshot);
    const tooMany = parts.length > MAX_PARTS;
    const series = await read(tooMany ? [] : parts);
    return { ...series, marks: visible(series.marks), withheld: tooMany ? "too-many" : withheld };
  }
  const series = await read();
  const stored = Object.entries(series.metrics);
  const shown = stored.filter(([metric]) =>
    isStoredAsSeen(seen, whole as Snapshot, subject, metric as Metric),
  );
  const withheld = shown.length < stored.length ? "outside-scope" : undefined;
  return { ...series, metrics: Object.fromEntries(shown), marks: visible(series.marks), withheld };
}
