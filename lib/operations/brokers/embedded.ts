import { refusal } from "@/lib/contract/errors";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";

const engineOf = (context: Context, cluster: string) =>
  monitorOf(context, cluster).options.embedded ? context.services.engine : null;

export const embedded = operations.brokers.embedded.handler(async ({ input, context }) => {
  const items = (await engineOf(context, input.cluster)?.brokers()) ?? [];
  return { items, total: items.length };
});

export const control = operations.brokers.control.handler(async ({ input, context }) => {
  const { cluster, broker, action } = input;
  const engine = engineOf(context, cluster);
  if (!engine) throw refusal("BROKER_NOT_EMBEDDED");
  const status = async () => (await engine.brokers()).find(({ id }) => id === broker);
  const before = await status();
  if (!before) throw refusal("BROKER_NOT_FOUND", { broker });
  if (action === "pause" && before.state === "stopped") throw refusal("BROKER_NOT_RUNNING", { broker });

  await engine[`${action}Broker`](broker);
  // A pause shows only when a request to the broker has timed out.
  if (action !== "pause") {
    await monitorOf(context, cluster).showChange(
      ({ brokers }) =>
        brokers.some(({ id, state }) => id === broker && state === "up") === (action === "start"),
    );
  }
  return (await status()) ?? before;
});
