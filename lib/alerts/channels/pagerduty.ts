import type { ChannelSettings } from "@/lib/contract/alert-channels";
import { type Notification, toText } from "../notification";
import { request } from "./http";

const MAX_SUMMARY_LENGTH = 1024;
const MAX_DETAIL_BYTES = 100_000;

/** Alerts that fired together are one incident, which ends with the last of them. PagerDuty does its own reminding. */
export async function sendToPagerDuty(
  { url, routingKey }: ChannelSettings & { type: "pagerduty" },
  notification: Notification,
) {
  const { incident, endedIncidents, title, cluster, severity } = notification;
  const post = (event: object) => request(url, JSON.stringify({ routing_key: routingKey, ...event }));
  if (incident) {
    await post({
      event_action: "trigger",
      dedup_key: incident,
      payload: {
        summary: title.slice(0, MAX_SUMMARY_LENGTH),
        source: cluster || "osprey",
        severity,
        custom_details: { alerts: toText(notification, MAX_DETAIL_BYTES) },
      },
      client: "Osprey",
      client_url: notification.url,
    });
  }
  for (const ended of endedIncidents) await post({ event_action: "resolve", dedup_key: ended });
}
