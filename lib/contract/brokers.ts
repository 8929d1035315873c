import * as z from "zod";
import { freshness, rate } from "./clusters";
import { inCluster, int64, queryInteger } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";
import { configChange, configEdit, configEntry, configScope } from "./topics-configs";

const brokerRow = z.object({
  id: z.number(),
  /** Null, like `port`, for a broker that holds replicas but that Osprey has never seen running. */
  host: z.string().nullable(),
  port: z.number().nullable(),
  rack: z.string().nullable(),
  /** `down`: the cluster no longer lists it. `unreachable`: it is listed, but does not answer Osprey. */
  state: z.enum(["up", "unreachable", "down"]),
  leaders: z.number(),
  replicas: z.number(),
  /** Its replicas that are not in sync. */
  outOfSyncReplicas: z.number(),
  /** Of all its replicas; null when the cluster does not tell. */
  sizeBytes: int64.nullable(),
  /** Of the volume of its fullest log folder; brokers tell from Kafka 3.3 on. */
  diskTotalBytes: int64.nullable(),
  diskFreeBytes: int64.nullable(),
  /** Into the partitions that it leads. */
  messagesInPerSecond: rate,
  /** An estimate, from the growth of the logs. */
  bytesInPerSecond: rate,
});
export type BrokerRow = z.infer<typeof brokerRow>;

const brokerDetail = brokerRow.extend({
  ...freshness,
  logDirs: z.array(
    z.object({
      path: z.string(),
      online: z.boolean(),
      sizeBytes: int64,
      totalBytes: int64.nullable(),
      freeBytes: int64.nullable(),
    }),
  ),
  /** The 20 topics that take the most room on it. */
  largestTopics: z.array(z.object({ topic: z.string(), replicas: z.number(), sizeBytes: int64 })),
  /** Whether its history has a metrics endpoint's series. `problem` says why that is `failing`. */
  metrics: z.object({ source: z.enum(["none", "scraped", "failing"]), problem: z.string().nullable() }),
});
export type BrokerDetail = z.infer<typeof brokerDetail>;

const inBroker = inCluster.extend({ broker: queryInteger });
const inScope = inBroker.extend({ scope: configScope.default("broker") });

const configUpdate = {
  role: "admin",
  resource: "broker",
  input: z.strictObject({ ...inScope.shape, ...configEdit }),
  output: z.object({
    changes: z.array(configChange),
    /** Retention changes for every topic that does not set its own. */
    mayDeleteData: z.boolean(),
  }),
} as const;

const embeddedBroker = z.object({
  id: z.number(),
  address: z.string(),
  state: z.enum(["running", "paused", "stopped"]),
});
export type EmbeddedBroker = z.infer<typeof embeddedBroker>;

export const brokers = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/brokers",
    summary: "Brokers with their leaders, replicas and disk",
    role: "viewer",
    resource: "cluster",
    input: inCluster.extend(listFields(["id", "leaders", "replicas", "size", "messagesIn"], "id")),
    output: listOf(brokerRow).extend(freshness),
  }),
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/brokers/{broker}",
    summary: "A broker's log folders and largest topics",
    role: "viewer",
    resource: "broker",
    input: inBroker,
    output: brokerDetail,
  }),
  configs: operation({
    method: "GET",
    path: "/clusters/{cluster}/brokers/{broker}/configs",
    summary: "Every setting of a broker with its source, read live",
    role: "viewer",
    resource: "broker",
    input: inScope,
    output: listOf(configEntry),
  }),
  previewConfigs: operation({
    ...configUpdate,
    method: "POST",
    path: "/clusters/{cluster}/brokers/{broker}/configs/preview",
    summary: "Check a change of a broker's settings, and show its diff",
    audit: false,
  }),
  updateConfigs: operation({
    ...configUpdate,
    method: "PATCH",
    path: "/clusters/{cluster}/brokers/{broker}/configs",
    summary: "Set and remove settings of one broker or of all, all or nothing",
    // `set` may hold passwords, so the handler notes the changes without them.
    audit: { action: "broker.update-configs", record: ["scope"] },
  }),
  embedded: operation({
    method: "GET",
    path: "/clusters/{cluster}/embedded-brokers",
    summary: "The brokers that run inside Osprey; none on another cluster",
    role: "viewer",
    resource: "cluster",
    input: inCluster,
    output: listOf(embeddedBroker),
  }),
  control: operation({
    method: "POST",
    path: "/clusters/{cluster}/embedded-brokers/{broker}",
    summary: "Stop, start or pause an embedded broker",
    role: "admin",
    resource: "broker",
    audit: { action: "broker.control", record: ["action"] },
    input: inBroker.extend({ action: z.enum(["stop", "start", "pause"]) }),
    output: embeddedBroker,
  }),
};
