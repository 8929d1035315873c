import { randomUUID } from "node:crypto";
import type { Channel } from "@/lib/contract/alert-channels";
import type { Rule } from "@/lib/contract/alert-rules";
import type { Alert } from "@/lib/contract/alerts";
import type { OpenAlert } from "./alert-store";
import { receives } from "./channel-store";
import { composeNotification } from "./notification";

interface Situation {
  open: OpenAlert[];
  rules: Map<string, Rule>;
  channels: Channel[];
  isSilenced: (alert: Alert) => boolean;
  upToDate: (alert: Alert) => Alert;
  now: number;
  /** How long news waits for more of the same outage. */
  waitMs: number;
}

/** Nothing until some news has waited long enough; then all of it, to go out together. */
export function dueAlerts({ open, rules, channels, isSilenced, now, waitMs }: Situation): OpenAlert[] {
  const news = open.flatMap((entry) => {
    const { alert, notifiedAt } = entry;
    // An end is announced even during a silence, so that an incident elsewhere is closed.
    if (alert.resolvedAt !== null) return { entry, since: alert.resolvedAt };
    if (isSilenced(alert) || !channels.some((channel) => receives(channel, entry))) return [];
    if (notifiedAt === null) return { entry, since: alert.firedAt };
    const repeatMs = 1000 * (rules.get(alert.ruleId)?.repeatSeconds ?? Number.POSITIVE_INFINITY);
    return now >= notifiedAt + repeatMs - waitMs ? { entry, since: notifiedAt + repeatMs - waitMs } : [];
  });
  // News from the future means that the clock was set back.
  return news.some(({ since }) => now - since >= waitMs || since > now) ? news.map(({ entry }) => entry) : [];
}

/** One notification for each channel that any of the due alerts goes to. */
export function composeAnnouncement(
  due: OpenAlert[],
  { open, channels, upToDate }: Situation,
  siteUrl: string,
) {
  const incident = randomUUID();
  const messages = channels.flatMap((channel) => {
    const ours = due.filter((entry) => receives(channel, entry));
    if (ours.length === 0) return [];
    const ongoing = new Set(
      open.filter((entry) => !entry.alert.ending && receives(channel, entry)).map((entry) => entry.incident),
    );
    const ended = ours.flatMap((entry) =>
      entry.incident && !ongoing.has(entry.incident) ? entry.incident : [],
    );
    const notification = composeNotification(
      ours.map(({ alert }) => alert),
      siteUrl,
      {
        incident: ours.some((entry) => !entry.incident) ? incident : null,
        endedIncidents: [...new Set(ended)],
      },
      upToDate,
    );
    return { channel, notification };
  });
  return { incident, messages };
}
