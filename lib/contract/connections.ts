import * as z from "zod";
import { clusterName, clusterSettings, SECRETS, SERVICES } from "./cluster-settings";
import { done, inCluster, noInput } from "./fields";
import { operation } from "./operation";
import { listOf } from "./paging";

const connection = z.object({
  name: z.string(),
  /** It comes from a flag or the configuration file, or is the embedded one. */
  fixed: z.boolean(),
  /** Without the secrets. */
  settings: clusterSettings,
  /** Which secrets are stored. */
  secrets: z.array(z.enum(SECRETS)),
  /** It was saved under another secret key, and is not watched until its secrets are entered again. */
  locked: z.boolean(),
});
export type Connection = z.infer<typeof connection>;

const testResult = z.object({
  clusterId: z.string().nullable(),
  brokers: z.number(),
  /** Empty when every broker and service was reached. */
  failures: z.array(
    z.object({
      step: z.enum(["dns", "tcp", "tls", "kafka", "sasl", "advertised", ...SERVICES]),
      address: z.string(),
      detail: z.string(),
    }),
  ),
});
export type TestResult = z.infer<typeof testResult>;

export const ACTIONS = [
  "describeCluster",
  "alterCluster",
  "alterBrokerConfigs",
  "createTopic",
  "growTopic",
  "emptyTopic",
  "deleteTopic",
  "alterTopicConfigs",
  "deleteGroup",
] as const;
export type Action = (typeof ACTIONS)[number];

const obstacle = z.discriminatedUnion("code", [
  z.object({ code: z.literal("denied"), operation: z.string(), resource: z.string() }),
  z.object({ code: z.literal("unsupported"), api: z.string() }),
]);
export type Obstacle = z.infer<typeof obstacle>;

// Their resource is Osprey, not the cluster: a read-only cluster's own definition can be changed.
const common = { role: "admin", resource: "osprey" } as const;

export const connections = {
  list: operation({
    ...common,
    method: "GET",
    path: "/connections",
    summary: "How each cluster is reached, without the secrets",
    input: noInput,
    output: listOf(connection),
  }),
  create: operation({
    ...common,
    method: "POST",
    path: "/connections",
    summary: "Add a cluster",
    audit: { action: "connection.create" },
    input: z.object({ cluster: clusterName, settings: clusterSettings }),
    output: done,
  }),
  update: operation({
    ...common,
    method: "PUT",
    path: "/connections/{cluster}",
    summary: "Replace a cluster's settings; a secret that is left out is kept",
    audit: { action: "connection.update" },
    input: inCluster.extend({ settings: clusterSettings }),
    output: done,
  }),
  delete: operation({
    ...common,
    method: "DELETE",
    path: "/connections/{cluster}",
    summary: "Stop watching a cluster, and forget its secrets",
    audit: { action: "connection.delete" },
    input: inCluster,
    output: done,
  }),
  test: operation({
    ...common,
    method: "POST",
    path: "/connection-tests",
    summary: "Try settings, a saved cluster or a change to one, and name the step that fails",
    audit: { action: "connection.test" },
    input: z.object({ cluster: z.string().optional(), settings: clusterSettings.optional() }),
    output: testResult,
  }),
  obstacles: operation({
    method: "GET",
    path: "/clusters/{cluster}/obstacles",
    summary: "What the cluster cannot do or denies Osprey, also for a topic or a group",
    role: "viewer",
    resource: "cluster",
    scoped: true,
    input: inCluster.extend({ topic: z.string().optional(), group: z.string().optional() }),
    output: z.partialRecord(z.enum(ACTIONS), obstacle),
  }),
};
