import { SECRETS } from "@/lib/contract/cluster-settings";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { checkCluster } from "@/lib/kafka/check";
import { withKafka } from "../clusters/kafka-refusals";
import { operations } from "../implement";
import { obstacles } from "./obstacles";
import { prepare, withStoredSecrets } from "./prepare";
import { checkServices } from "./services";
import { withoutSecrets } from "./store";

export const connections = {
  list: operations.connections.list.handler(async ({ context }) => {
    const items = (await context.services.connections.list()).map(({ settings, ...rest }) => ({
      ...rest,
      settings: withoutSecrets(settings),
      secrets: SECRETS.filter((name) => settings[name]),
    }));
    return { items, total: items.length };
  }),

  create: operations.connections.create.handler(async ({ input, context: { services, noteInAudit } }) => {
    const { settings } = prepare(input.settings);
    noteInAudit({ after: withoutSecrets(settings) });
    await services.connections.create(input.cluster, settings);
    await services.followConnections(input.cluster);
    return DONE;
  }),

  update: operations.connections.update.handler(async ({ input, context: { services, noteInAudit } }) => {
    const stored = await services.connections.get(input.cluster);
    const { settings } = prepare(withStoredSecrets(input.settings, stored.settings));
    noteInAudit({ before: withoutSecrets(stored.settings), after: withoutSecrets(settings) });
    await services.connections.update(input.cluster, settings);
    await services.followConnections(input.cluster);
    return DONE;
  }),

  delete: operations.connections.delete.handler(async ({ input, context: { services } }) => {
    await services.connections.delete(input.cluster);
    await services.followConnections(input.cluster);
    return DONE;
  }),

  test: operations.connections.test.handler(async ({ input, context: { services, noteInAudit } }) => {
    const { cluster, settings: edited } = input;
    const stored = cluster === undefined ? undefined : (await services.connections.get(cluster)).settings;
    const given = edited && stored ? withStoredSecrets(edited, stored) : (edited ?? stored);
    if (!given) throw refusal("INVALID_INPUT", { problem: "Give a cluster, settings or both." });
    const { bootstrapServers } = given;
    const { security, settings } = prepare(given);
    noteInAudit({ bootstrapServers });
    const [result, failures] = await Promise.all([
      withKafka({ cluster: cluster ?? bootstrapServers }, () => checkCluster({ bootstrapServers, security })),
      checkServices(settings),
    ]);
    return { ...result, failures: [...result.failures, ...failures] };
  }),

  obstacles,
};
