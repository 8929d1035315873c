import type { Status } from "@/lib/connect/client";
import { exceptionIn, isFailed, partsOf } from "@/lib/connect/failures";
import type { Rule } from "@/lib/contract/alert-rules";
import { hasHistory, hasNames, RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import type { Alert } from "@/lib/contract/alerts";
import { formatCount, formatDuration, formatSeconds } from "@/lib/contract/format";
import { pathsOf } from "@/lib/contract/paths";
import { partitionsText, reasonText } from "@/lib/i18n/sentences";
import type { Breach } from "./conditions";
import type { Observation } from "./signals";

const CHART_MARGIN_MS = 15 * 60_000;
const TOPICS_NAMED = 3;
const MAX_NAME_LENGTH = 200;

/** Any client can choose a group's name, so it must not start a line of its own or turn the text around. */
export function oneLine(text: string): string {
  const plain = text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ");
  return plain.length > MAX_NAME_LENGTH ? `${plain.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : plain;
}

function partitionsOf({ value, topics = [] }: Breach) {
  const more = topics.length > TOPICS_NAMED ? ` and ${topics.length - TOPICS_NAMED} more topics` : "";
  const named = topics.slice(0, TOPICS_NAMED).join(", ");
  return `${partitionsText(value)} of ${named}${more} ${value === 1 ? "is" : "are"}`;
}

function failureOf(status: Status | undefined) {
  const failed = status?.tasks.filter(isFailed).length;
  const exception = status && exceptionIn(partsOf(status).find(isFailed)?.trace);
  const what = failed ? `has ${failed} of ${status?.tasks.length} tasks failed` : "has failed";
  return exception ? `${what}, with ${exception}` : what;
}

function sentence(type: RuleType, given: string, breach: Breach, heldMs: number, observation: Observation) {
  const name = oneLine(given);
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
    case "connector-failed":
      return `Connector ${name} ${failureOf(observation.connect?.connectors.get(given)?.status)}.`;
    case "connect-unreachable":
      return `Kafka Connect is not answering. ${oneLine(observation.connect?.problem ?? "")}`;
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
  const opening = sentence(type, name, breach, time - since, observation);
  const paths = pathsOf(cluster);
  const whole = kind === "connect" ? paths.connectors : paths.overview;
  const page = hasNames(kind) && name !== "" ? paths[kind](name) : whole;
  return {
    value: breach.value,
    reason,
    text: reason ? `${opening} ${reasonText(reason)}` : opening,
    path: hasHistory(kind) ? `${page}?from=${since - CHART_MARGIN_MS}&to=${time + CHART_MARGIN_MS}` : page,
  };
}
