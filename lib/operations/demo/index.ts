import { refusal } from "@/lib/contract/errors";
import { hasAccess } from "../access";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";

const demoOn = (context: Context, cluster: string) =>
  monitorOf(context, cluster).options.embedded && hasAccess(context, { cluster })
    ? context.services.demo
    : null;

const change =
  (action: "start" | "stop" | "remove") =>
  async ({ input, context }: { input: { cluster: string }; context: Context }) => {
    const demo = demoOn(context, input.cluster);
    if (!demo) throw refusal("DEMO_UNAVAILABLE");
    const before = await demo.describe();
    await withKafka(input, () => demo[action]());
    const after = await demo.describe();
    const removed = action === "remove" ? before.topics : [];
    await monitorOf(context, input.cluster).showChange(
      ({ topics }) =>
        (action !== "start" || after.topics.every((name) => topics.has(name))) &&
        !removed.some((name) => topics.has(name)),
    );
    return after;
  };

export const demo = {
  get: operations.demo.get.handler(
    ({ input, context }) =>
      demoOn(context, input.cluster)?.describe() ?? { state: "unavailable", topics: [], groups: [] },
  ),
  start: operations.demo.start.handler(change("start")),
  stop: operations.demo.stop.handler(change("stop")),
  remove: operations.demo.remove.handler(change("remove")),
};
