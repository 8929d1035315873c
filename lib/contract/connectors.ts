import * as z from "zod";
import { done, inCluster, int64, timestamp } from "./fields";
import { lagFields } from "./groups-lag";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

const inConnector = inCluster.extend({ connector: z.string().trim().min(1).max(1000) });
const config = z.record(z.string().min(1), z.string());

const edit = inConnector.extend({
  set: config.default({}).describe("Settings to add or change; the others stay, hidden secrets included"),
  remove: z.array(z.string()).default([]),
});

const runFields = {
  /** Connect's own word: `RUNNING`, `PAUSED`, `STOPPED`, `FAILED`, `RESTARTING` or `UNASSIGNED`. */
  state: z.string(),
  worker: z.string(),
};

const failure = z.object({
  /** The class of the exception at the bottom of the trace. */
  exception: z.string().nullable(),
  /** They may quote a record, so they are null without the right to read messages. */
  cause: z.string().nullable(),
  trace: z.string().nullable(),
});
export type ConnectFailure = z.infer<typeof failure>;

const connectorRow = z.object({
  name: z.string(),
  /** `source` or `sink`. */
  type: z.string(),
  plugin: z.string(),
  ...runFields,
  taskCount: z.number(),
  runningTasks: z.number(),
  failedTasks: z.number(),
  /** A sink's consumer group, once it exists. A source has no lag that Kafka knows of. */
  group: z.object({ name: z.string(), ...lagFields }).nullable(),
});
export type ConnectorRow = z.infer<typeof connectorRow>;

const task = z.object({ id: z.number(), ...runFields, failure: failure.nullable(), lag: int64.nullable() });
export type ConnectorTask = z.infer<typeof task>;

const connectorDetail = connectorRow.extend({
  failure: failure.nullable(),
  tasks: z.array(task),
  topics: z.array(z.string()),
  /** Null stands for a secret. */
  config: z.record(z.string(), z.string().nullable()),
});
export type ConnectorDetail = z.infer<typeof connectorDetail>;

const setting = z.object({
  name: z.string(),
  required: z.boolean(),
  secret: z.boolean(),
  important: z.boolean(),
  default: z.string().nullable(),
  help: z.string(),
  choices: z.array(z.string()),
  errors: z.array(z.string()),
});
export type ConnectorSetting = z.infer<typeof setting>;

const resource = "connector";
const CONNECTORS = "/clusters/{cluster}/connectors";
const CONNECTOR = `${CONNECTORS}/{connector}`;

const turn = (verb: "pause" | "resume", summary: string) =>
  operation({
    method: "POST",
    path: `${CONNECTOR}/${verb}`,
    summary,
    role: "operator",
    resource,
    audit: { action: `connector.${verb}` },
    input: inConnector,
    output: done,
  });

// A connector can read any topic and reach any host as its worker, so settings are for admins.
export const connectors = {
  list: operation({
    method: "GET",
    path: CONNECTORS,
    summary: "Kafka Connect's connectors, with their state, failed tasks and lag",
    role: "viewer",
    resource,
    input: inCluster.extend(listFields(["name", "state", "lag"], "-state")),
    output: listOf(connectorRow).extend({
      /** False if the cluster has no Connect address. */
      configured: z.boolean(),
      sampledAt: timestamp.nullable(),
      /** Why Connect is not answering. The items are then the last that were known. */
      problem: z.string().nullable(),
    }),
  }),
  get: operation({
    method: "GET",
    path: CONNECTOR,
    summary: "A connector's tasks with their errors and lag, its topics, and its settings without secrets",
    role: "viewer",
    resource,
    input: inConnector,
    output: connectorDetail,
  }),
  plugins: operation({
    method: "GET",
    path: "/clusters/{cluster}/connector-plugins",
    summary: "The kinds of connector that the workers have",
    role: "viewer",
    resource,
    input: inCluster,
    output: listOf(z.object({ plugin: z.string(), type: z.string(), version: z.string().nullable() })),
  }),
  validate: operation({
    method: "POST",
    path: `${CONNECTOR}/validations`,
    summary: "Have the worker check a new connector's settings, or a change to a connector's",
    role: "admin",
    resource,
    audit: false,
    input: edit.extend({ isNew: z.boolean().default(false).describe("`set` holds all of its settings") }),
    output: z.object({ valid: z.boolean(), settings: z.array(setting) }),
  }),
  create: operation({
    method: "POST",
    path: CONNECTORS,
    summary: "Create a connector, if the worker finds its settings valid",
    role: "admin",
    resource,
    audit: { action: "connector.create" },
    input: inConnector.extend({ config }),
    output: done,
  }),
  update: operation({
    method: "PATCH",
    path: CONNECTOR,
    summary: "Change some of a connector's settings, which restarts its tasks",
    role: "admin",
    resource,
    audit: { action: "connector.update" },
    input: edit,
    output: done,
  }),
  pause: turn("pause", "Pause a connector and its tasks"),
  resume: turn("resume", "Resume a paused or stopped connector"),
  restart: operation({
    method: "POST",
    path: `${CONNECTOR}/restart`,
    summary: "Restart a connector with its tasks, only what has failed, or one task",
    role: "operator",
    resource,
    audit: { action: "connector.restart", record: ["task", "onlyFailed"] },
    input: inConnector.extend({
      task: z.number().int().min(0).optional(),
      onlyFailed: z.boolean().default(false),
    }),
    output: done,
  }),
  delete: operation({
    method: "DELETE",
    path: CONNECTOR,
    summary: "Delete a connector; its offsets and topics stay",
    role: "operator",
    resource,
    audit: { action: "connector.delete" },
    input: inConnector,
    output: done,
  }),
};
