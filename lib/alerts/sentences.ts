import { IntlMessageFormat } from "intl-messageformat";
import type { Rule } from "@/lib/contract/alert-rules";
import { RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import type { Alert } from "@/lib/contract/alerts";
import { formatCount, formatDuration, formatSeconds } from "@/lib/contract/format";
import type { Reason } from "@/lib/contract/groups-lag";
import { pathsOf } from "@/lib/contract/paths";
import { reasonValues } from "@/lib/contract/reason-values";
import { lag } from "@/lib/i18n/en/lag";
import type { Breach } from "./conditions";
import type { Observation } from "./signals";

const CHART_MARGIN_MS = 15 * 60_000;
const TOPICS_NAMED = 3;
const MAX_NAME_LENGTH = 200;

const formats = new Map<string, IntlMessageFormat>();

/** The sentences are those of the pages. */
function say(message: string, values: Record<string, string | number>) {
  if (!formats.has(message)) formats.set(message, new IntlMessageFormat(message, "en"));
  return String(formats.get(message)?.format(values));
}

const where = (partitions: number) => say(lag.where, { partitions });
const reasonText = (reason: Reason) =>
  say(lag.reasons[reason.code], reasonValues(reason, where(reason.partitions)));

/** Any client can choose a group's name, so it must not start a line of its own or turn the text around. */
export function oneLine(text: string): string {
  const plain = text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ");
  return plain.length > MAX_NAME_LENGTH ? `${plain.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : plain;
}

function partitionsOf({ value, topics = [] }: Breach) {
  const more = topics.length > TOPICS_NAMED ? ` and ${topics.length - TOPICS_NAMED} more topics` : "";
  const named = topics.slice(0, TOPICS_NAMED).join(", ");
  return `${where(value)} of ${named}${more} ${value === 1 ? "is" : "are"}`;
}

function sentence(type: RuleType, name: string, breach: Breach, heldMs: number, observation: Observation) {
  switch (type) {
    case "lag":
      return `Group ${name} has ${formatCount(breach.value)} unread messages.`;
    case "time-lag":
      return `Group ${name} is ${formatSeconds(breach.value)} behind.`;
    case "status":
    case "data-loss":
      return `Group ${name}:`;
    case "broker-down":
      return `Broker ${name} is not answering.`;
    case "cluster-unreachable":
      return `The cluster is not answering. ${observation.problem?.detail}`;
    case "offline-partitions":
      return `${partitionsOf(breach)} without a leader.`;
    case "under-replicated":
      return `${partitionsOf(breach)} under-replicated.`;
    case "silent-topic":
      return `Topic ${name} has received no message for ${formatDuration(heldMs)}.`;
    case "disk-use":
      return `The disk of broker ${name} is ${Math.floor(breach.value)}% full.`;
  }
}

/** What an alert says of the present: its figure, its reason and its link. */
export function presentStateOf(
  { type }: Rule,
  name: string,
  breach: Breach,
  since: number,
  observation: Observation,
): Pick<Alert, "value" | "reason" | "text" | "path"> {
  const { cluster, time, snapshot } = observation;
  const { kind } = RULE_TYPES[type];
  const reason = (kind === "group" && snapshot?.groups.get(name)?.figures.reason) || null;
  const opening = sentence(type, oneLine(name), breach, time - since, observation);
  const paths = pathsOf(cluster);
  const page = kind === "cluster" || name === "" ? paths.overview : paths[kind](name);
  return {
    value: breach.value,
    reason,
    text: reason ? `${opening} ${reasonText(reason)}` : opening,
    path: `${page}?from=${since - CHART_MARGIN_MS}&to=${time + CHART_MARGIN_MS}`,
  };
}
