import { IntlMessageFormat } from "intl-messageformat";
import type { Cause, Reason } from "@/lib/contract/groups-lag";
import { causeValues, reasonValues } from "@/lib/contract/reason-values";
import { lag } from "./en/lag";

// The pages' English sentences as plain text, for notifications, the CLI and assistants.

const formats = new Map<string, IntlMessageFormat>();
const WITHOUT_TAGS = { b: (parts: string[]) => parts.join("") };

function say(message: string, values: Record<string, string | number>) {
  if (!formats.has(message)) formats.set(message, new IntlMessageFormat(message, "en"));
  return String(formats.get(message)?.format<string>({ ...values, ...WITHOUT_TAGS }));
}

export const partitionsText = (partitions: number) => say(lag.where, { partitions });

export const reasonText = (reason: Reason) =>
  say(lag.reasons[reason.code], reasonValues(reason, partitionsText(reason.partitions)));

export const causeText = (cause: Cause) => say(lag.causes[cause.code], causeValues(cause));
