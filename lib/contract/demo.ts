import * as z from "zod";
import { inCluster } from "./fields";
import { operation } from "./operation";

const state = z.object({
  /** `unavailable` on every cluster but the embedded one; `stopped` while its topics and groups remain. */
  state: z.enum(["unavailable", "absent", "running", "stopped"]),
  /** What the demo made, and what removing it deletes. */
  topics: z.array(z.string()),
  groups: z.array(z.string()),
});
export type DemoState = z.infer<typeof state>;

const common = { resource: "cluster", input: inCluster, output: state } as const;

export const demo = {
  get: operation({
    ...common,
    method: "GET",
    path: "/clusters/{cluster}/demo",
    summary: "Whether the demo is running, and what it has made",
    role: "viewer",
    scoped: true,
  }),
  start: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/demo/start",
    summary: "Start real producers and consumers on the embedded cluster",
    role: "operator",
    audit: { action: "demo.start" },
  }),
  stop: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/demo/stop",
    summary: "Stop the demo's traffic, and keep its topics and groups",
    role: "operator",
    audit: { action: "demo.stop" },
  }),
  remove: operation({
    ...common,
    method: "DELETE",
    path: "/clusters/{cluster}/demo",
    summary: "Stop the demo, and delete the topics and groups that it made",
    role: "operator",
    audit: { action: "demo.remove" },
  }),
};
