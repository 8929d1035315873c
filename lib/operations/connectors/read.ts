import type { Connector, RunState } from "@/lib/connect/client";
import { exceptionIn, isFailed, partsOf, rootCause } from "@/lib/connect/failures";
import type { ConnectorRow } from "@/lib/contract/connectors";
import { paginate } from "@/lib/contract/paginate";
import { hasAccess } from "../access";
import { monitorOf, viewOf } from "../clusters/view";
import type { Context } from "../context";
import { membersOf } from "../groups/get";
import { toLag } from "../groups/rows";
import { operations } from "../implement";
import { secretsOf, watchOf, withConnect } from "./connect";

/** Connectors are shown while Kafka is away, only without their lag. */
function groupOf(context: Context, cluster: string, { status, config }: Connector) {
  if (status.type === "source" || monitorOf(context, cluster).stale) return undefined;
  const name = config["consumer.override.group.id"] ?? `connect-${status.name}`;
  return viewOf(context, cluster).snapshot.groups.get(name);
}

function rowOf(context: Context, cluster: string, connector: Connector): ConnectorRow {
  const { name, type = "unknown", connector: own, tasks } = connector.status;
  const group = groupOf(context, cluster, connector);
  return {
    name,
    type,
    plugin: connector.config["connector.class"] ?? "",
    state: own.state,
    worker: own.worker_id,
    taskCount: tasks.length,
    runningTasks: tasks.filter(({ state }) => state === "RUNNING").length,
    failedTasks: tasks.filter(isFailed).length,
    group: group ? { name: group.name, ...toLag(group.figures) } : null,
  };
}

export const list = operations.connectors.list.handler(async ({ input, context }) => {
  const { cluster } = input;
  const watch = watchOf(context, cluster);
  if (!watch) return { items: [], total: 0, configured: false, sampledAt: null, problem: null };
  if (watch.reading.sampledAt === null && !watch.reading.problem) await watch.sample();
  const { connectors, sampledAt, problem } = watch.reading;
  const { rows, total } = paginate(connectors.values(), input, ({ status }) => status.name, {
    name: ({ status }) => status.name,
    state: ({ status }) =>
      partsOf(status).some(isFailed) ? 2 : Number(status.connector.state !== "RUNNING"),
    lag: (connector) => groupOf(context, cluster, connector)?.figures.lag ?? null,
  });
  return {
    items: rows.map((row) => rowOf(context, cluster, row)),
    total,
    configured: true,
    sampledAt,
    problem,
  };
});

export const get = operations.connectors.get.handler(({ input: { cluster, connector: name }, context }) =>
  withConnect(context, cluster, async ({ client }) => {
    const [config, status, topics] = await Promise.all([
      client.config(name),
      client.status(name),
      client.topics(name),
    ]);
    const secrets = await secretsOf(client, config);
    const mayRead = hasAccess(context, { cluster, content: true });
    function failureOf(part: RunState) {
      const trace = mayRead && part.trace ? secrets.scrub(part.trace) : null;
      return isFailed(part)
        ? { exception: exceptionIn(part.trace), cause: trace && rootCause(trace), trace }
        : null;
    }
    const group = groupOf(context, cluster, { status, config });
    const members = group ? membersOf(viewOf(context, cluster).snapshot, group) : [];
    const tasks = status.tasks.map((task) => ({
      id: task.id,
      state: task.state,
      worker: task.worker_id,
      failure: failureOf(task),
      lag: members.find(({ clientId }) => clientId === `connector-consumer-${name}-${task.id}`)?.lag ?? null,
    }));
    const row = rowOf(context, cluster, { status, config });
    return {
      ...row,
      failure: failureOf(status.connector),
      tasks,
      topics: topics.sort(),
      config: secrets.hidden,
    };
  }),
);

export const plugins = operations.connectors.plugins.handler(({ input, context }) =>
  withConnect(context, input.cluster, async ({ client }) => {
    const items = (await client.plugins()).map((one) => ({
      plugin: one.class,
      type: one.type,
      version: one.version ?? null,
    }));
    return { items, total: items.length };
  }),
);
