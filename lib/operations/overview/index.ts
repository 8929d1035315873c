import { exact, measured } from "../clusters/json";
import { monitorOf, viewOf } from "../clusters/view";
import { toGroupRow } from "../groups/rows";
import { operations } from "../implement";
import { toTopicRow } from "../topics/rows";
import { attentionOf } from "./attention";

const ATTENTION_ITEMS = 12;
const LEADERS = 5;

/** The few with the highest figure above zero. */
function leaders<Subject extends { name: string }>(
  subjects: Subject[],
  figure: (subject: Subject) => number,
) {
  return subjects
    .map((subject) => ({ subject, value: figure(subject) }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value || (a.subject.name < b.subject.name ? -1 : 1))
    .slice(0, LEADERS)
    .map(({ subject }) => subject);
}

export const overview = {
  get: operations.overview.get.handler(({ input, context }) => {
    const view = viewOf(context, input.cluster);
    const { problem, options } = monitorOf(context, input.cluster);
    const { brokers, totals } = view.snapshot;
    const topics = [...view.snapshot.topics.values()].filter(({ internal }) => !internal);
    const groups = [...view.snapshot.groups.values()];
    const attention = attentionOf(view.snapshot, problem);
    return {
      ...view.freshness,
      bootstrapServers: options.bootstrapServers,
      attention: attention.slice(0, ATTENTION_ITEMS),
      attentionTotal: attention.length,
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
