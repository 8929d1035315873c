import { SEVERITIES, type Severity } from "@/lib/contract/alert-types";
import type { Alert } from "@/lib/contract/alerts";
import { oneLine } from "./sentences";

const MAX_LISTED = 50;

export interface NotifiedAlert extends Omit<Alert, "path"> {
  url: string;
}

/** One message about one cluster. A webhook receives it as it is. */
export interface Notification {
  title: string;
  cluster: string;
  severity: Severity;
  /** The worst first, and at most 50 of each. */
  firing: NotifiedAlert[];
  firingTotal: number;
  resolved: NotifiedAlert[];
  resolvedTotal: number;
  /** Names the alerts that are announced here for the first time; null when there are none. */
  incident: string | null;
  /** The incidents whose last alert has now resolved. */
  endedIncidents: string[];
  url: string;
}

const ENDINGS = { recovered: "Resolved", gone: "Gone", "rule-changed": "No longer watched" };

export function composeNotification(
  alerts: Alert[],
  siteUrl: string,
  incidents: Pick<Notification, "incident" | "endedIncidents">,
  upToDate = (alert: Alert) => alert,
): Notification {
  const sorted = alerts.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const listOf = (ended: boolean) => {
    const all = sorted.filter(({ ending }) => (ending !== null) === ended);
    const listed = all.slice(0, MAX_LISTED).map(upToDate);
    return [listed.map(({ path, ...alert }) => ({ ...alert, url: siteUrl + path })), all.length] as const;
  };
  const [firing, firingTotal] = listOf(false);
  const [resolved, resolvedTotal] = listOf(true);
  const { cluster, severity, ruleName, name, ending, url } = (firing[0] ?? resolved[0]) as NotifiedAlert;
  const label = ending ? ENDINGS[ending] : severity;
  const others = (firingTotal || resolvedTotal) - 1;
  const what = `${oneLine(ruleName)}${name && `: ${oneLine(name)}`}${others ? ` and ${others} more` : ""}`;
  return {
    title: `[Osprey] ${label.toUpperCase()} on ${cluster}: ${what}`,
    cluster,
    severity,
    firing,
    firingTotal,
    resolved,
    resolvedTotal,
    ...incidents,
    url,
  };
}

export function testNotification(id: string, url: string): Notification {
  const nothing = { firing: [], firingTotal: 0, resolved: [], resolvedTotal: 0 };
  const title = "[Osprey] Test: this channel works";
  return { title, cluster: "", severity: "info", ...nothing, incident: id, endedIncidents: [id], url };
}

/** Plain text, with as many whole alerts as fit in `maxBytes` once `defuse` has made their names harmless. */
export function toText(
  notification: Notification,
  maxBytes: number,
  defuse = (text: string) => text,
): string {
  const { title, firing, resolved, firingTotal, resolvedTotal } = notification;
  const entries = [...firing, ...resolved].map(({ ending, severity, ruleName, text, url }) => {
    const label = ending
      ? `${ENDINGS[ending]}, ${oneLine(ruleName)}. It was`
      : `${oneLine(ruleName)} (${severity})`;
    return defuse(`\n\n${label}: ${text}\n${url}`);
  });
  const rest = (listed: number) => {
    const count = firingTotal + resolvedTotal - listed;
    return count > 0 ? `\n\n${count} more in Osprey: ${new URL(notification.url).origin}` : "";
  };
  let text = defuse(title);
  let listed = 0;
  for (const entry of entries) {
    if (Buffer.byteLength(text + entry + rest(listed + 1)) > maxBytes) break;
    text += entry;
    listed++;
  }
  return text + rest(listed);
}
