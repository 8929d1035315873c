import { firstInOrder } from "@/lib/contract/first-in-order";
import { exact, measured } from "../clusters/json";
import { monitorOf, viewOf } from "../clusters/view";
import { toGroupRow } from "../groups/rows";
import { operations } from "../implement";
import { toTopicRow } from "../topics/rows";
import { attentionOf } from "./attention";

const LEADERS = 5;

/** The few with the highest figure above zero. */
function leaders<Subject extends { name: string }>(
  subjects: Subject[],
  figure: (subject: Subject) => number,
) {
  const active = subjects.filter((subject) => figure(subject) > 0);
  return firstInOrder(active, LEADERS, (a, b) => figure(b) - figure(a) || (a.name < b.name ? -1 : 1));
}

export const overview = {
  get: operations.overview.get.handler(({ input, context }) => {
    const view = viewOf(context, input.cluster);
    const { problem, options } = monitorOf(context, input.cluster);
    const { brokers, totals } = view.snapshot;
    const topics = [...view.snapshot.topics.values()].filter(({ internal }) => !internal);
    const groups = [...view.snapshot.groups.values()];
    return {
      ...view.freshness,
      bootstrapServers: options.bootstrapServers,
      ...attentionOf(view.snapshot, problem),
      counts: {
        brokers: brokers.length,
        brokersUp: problem ? 0 : brokers.filter(({ state }) => state === "up").length,
        topics: topics.length,
        partitions: topics.reduce((sum, { partitionCount }) => sum + partitionCount, 0),
        groups: groups.length,
      },
      messagesInPerSecond: measured(totals.messagesIn),
      bytesInPerSecond: measured(totals.bytesIn),
      consumedPerSecond: measured(totals.consumed),
      lag: String(totals.lag),
      sizeBytes: exact(totals.size),
      busiestTopics: leaders(topics, ({ messagesIn }) => messagesIn).map((topic) => toTopicRow(view, topic)),
      laggingGroups: leaders(groups, ({ figures }) => Number(figures.lag)).map((group) =>
        toGroupRow(view, group),
      ),
    };
  }),
};
