import * as z from "zod";
import { inCluster, queryInteger } from "./fields";
import { MAX_PAGE_SIZE } from "./limits";
import { operation } from "./operation";
import { listOf } from "./paging";
import { configEdit, configEntry, configPlan, configRevision } from "./topics-configs";
import { dryRun } from "./topics-dry-run";

const inTopic = inCluster.extend({ topic: z.string() });

/** The operations on topics' settings. */
export const topicSettings = {
  configs: operation({
    method: "GET",
    path: "/clusters/{cluster}/topics/{topic}/configs",
    summary: "Every setting of a topic with its source, read live",
    role: "viewer",
    resource: "topic",
    input: inTopic,
    output: listOf(configEntry),
  }),
  previewConfigs: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics/{topic}/configs/preview",
    summary: "Check a change of settings, and show its diff and the data that it would delete",
    role: "operator",
    resource: "topic",
    audit: false,
    input: z.strictObject({ ...inTopic.shape, ...configEdit }),
    output: configPlan,
  }),
  updateConfigs: operation({
    method: "PATCH",
    path: "/clusters/{cluster}/topics/{topic}/configs",
    summary: "Set and remove settings, all or nothing; the others stay as they are",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.update-configs", record: ["set", "remove"] },
    input: z.strictObject({ ...inTopic.shape, ...configEdit }),
    output: configPlan,
  }),
  updateManyConfigs: operation({
    method: "PATCH",
    path: "/clusters/{cluster}/topic-configs",
    summary: "Make one change of settings to many topics; if any would refuse it, none is changed",
    role: "operator",
    resource: "topic",
    scoped: true,
    audit: { action: "topic.update-many-configs", record: ["topics", "set", "remove"], unless: "dryRun" },
    input: z.strictObject({
      ...inCluster.shape,
      topics: z.array(z.string()).min(1).max(MAX_PAGE_SIZE),
      ...configEdit,
      dryRun,
    }),
    output: listOf(configPlan.extend({ topic: z.string() })),
  }),
  configHistory: operation({
    method: "GET",
    path: "/clusters/{cluster}/topics/{topic}/configs/history",
    summary: "The latest changes that Osprey made to a topic's settings, the newest first",
    role: "viewer",
    resource: "topic",
    input: inTopic,
    output: listOf(configRevision),
  }),
  revertConfigs: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics/{topic}/configs/history/{id}/revert",
    summary: "Put the settings that one change touched back as they were before it",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.revert-configs", record: ["id"], unless: "dryRun" },
    input: z.strictObject({ ...inTopic.shape, id: queryInteger.min(0).max(2 ** 31 - 1), dryRun }),
    output: configPlan,
  }),
};
