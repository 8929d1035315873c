import * as z from "zod";
import { CHANNEL_TYPES } from "./alert-types";
import { done, noInput, timestamp } from "./fields";
import { operation } from "./operation";
import { listOf, pageFields } from "./paging";

const url = z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2000);
const secret = z.string().max(500);
const mailAddress = z.email({ pattern: z.regexes.html5Email }).max(254);

/** Stored encrypted and never returned. They are replaced only whole, so a secret cannot follow a new address. */
export const channelSettings = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("email"),
    host: z.string().trim().min(1).max(253),
    port: z.number().int().min(1).max(65_535).default(587),
    security: z.enum(["starttls", "tls", "none"]).default("starttls"),
    username: secret.optional(),
    password: secret.optional(),
    from: mailAddress,
    to: z.array(mailAddress).min(1).max(50),
  }),
  z.object({ type: z.literal("webhook"), url, secret: secret.optional() }),
  z.object({ type: z.literal("slack"), url }),
  z.object({ type: z.literal("dingtalk"), url, secret: secret.optional() }),
  z.object({ type: z.literal("wecom"), url }),
  z.object({ type: z.literal("feishu"), url, secret: secret.optional() }),
  z.object({
    type: z.literal("pagerduty"),
    routingKey: secret.trim().min(1),
    url: url.default("https://events.pagerduty.com/v2/enqueue"),
  }),
  z.object({ type: z.literal("heartbeat"), url }),
]);
export type ChannelSettings = z.infer<typeof channelSettings>;

const name = z.string().trim().min(1).max(100);
const oneChannel = z.object({ channel: z.string() });

const channel = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(CHANNEL_TYPES),
  /** The host, or the recipients. */
  destination: z.string(),
});
export type Channel = z.infer<typeof channel>;

const delivery = z.object({
  id: z.string(),
  createdAt: timestamp,
  channelName: z.string(),
  title: z.string(),
  /** `pending` with an error is waiting for its next attempt. */
  state: z.enum(["pending", "sent", "failed"]),
  attempts: z.number(),
  error: z.string().nullable(),
});
export type Delivery = z.infer<typeof delivery>;

export const alertChannels = {
  list: operation({
    method: "GET",
    path: "/alert-channels",
    summary: "The channels, without their addresses and secrets",
    role: "viewer",
    resource: "channel",
    input: noInput,
    output: listOf(channel),
  }),
  create: operation({
    method: "POST",
    path: "/alert-channels",
    summary: "Add a channel",
    role: "admin",
    resource: "channel",
    audit: { action: "channel.create", record: ["name"] },
    input: z.object({ name, settings: channelSettings }),
    output: channel,
  }),
  update: operation({
    method: "PATCH",
    path: "/alert-channels/{channel}",
    summary: "Rename a channel, or replace all of its settings",
    role: "admin",
    resource: "channel",
    audit: { action: "channel.update", record: ["name"] },
    input: oneChannel.extend({ name: name.optional(), settings: channelSettings.optional() }),
    output: channel,
  }),
  delete: operation({
    method: "DELETE",
    path: "/alert-channels/{channel}",
    summary: "Delete a channel",
    role: "admin",
    resource: "channel",
    audit: { action: "channel.delete" },
    input: oneChannel,
    output: done,
  }),
  test: operation({
    method: "POST",
    path: "/alert-channels/{channel}/test",
    summary: "Send a test notification now, and say how it went",
    role: "admin",
    resource: "channel",
    audit: { action: "channel.test" },
    input: oneChannel,
    output: delivery,
  }),
  deliveries: operation({
    method: "GET",
    path: "/alert-deliveries",
    summary: "The delivery log, newest first",
    role: "viewer",
    resource: "channel",
    input: z.object(pageFields),
    output: listOf(delivery),
  }),
};
