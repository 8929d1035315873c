import type { Alerts } from "@/lib/alerts/alerts";
import { DONE } from "@/lib/contract/fields";
import { operations } from "../implement";

/** As it is listed, with no secret. */
const channelById = async ({ channels }: Alerts, id: string) =>
  (await channels.list()).find((channel) => channel.id === id);

export const alertChannels = {
  list: operations.alertChannels.list.handler(async ({ context: { services } }) => {
    const items = await services.alerts.channels.list();
    return { items, total: items.length };
  }),

  create: operations.alertChannels.create.handler(async ({ input, context: { services, noteInAudit } }) => {
    const channel = await services.alerts.channels.create(input.name, input.settings);
    noteInAudit({ after: channel });
    return channel;
  }),

  update: operations.alertChannels.update.handler(async ({ input, context: { services, noteInAudit } }) => {
    noteInAudit({ before: await channelById(services.alerts, input.channel) });
    const channel = await services.alerts.channels.update(input.channel, input.name, input.settings);
    noteInAudit({ after: channel });
    return channel;
  }),

  delete: operations.alertChannels.delete.handler(async ({ input, context: { services, noteInAudit } }) => {
    noteInAudit({ before: await channelById(services.alerts, input.channel) });
    await services.alerts.channels.delete(input.channel);
    return DONE;
  }),

  test: operations.alertChannels.test.handler(({ input, context }) =>
    context.services.alerts.test(input.channel),
  ),

  deliveries: operations.alertChannels.deliveries.handler(({ input: { page, pageSize }, context }) =>
    context.services.alerts.outbox.page((page - 1) * pageSize, pageSize),
  ),
};
