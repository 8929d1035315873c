import { parseInput } from "./format-input";

// What people type to name a place in a log. The forms read it as the server does.

export function parseOffset(text: string): bigint | undefined {
  const parsed = parseInput(text, "count");
  return "value" in parsed ? parsed.value : undefined;
}

const DATETIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|([+-]\d\d):?(\d\d)?)?$/i;

/** Milliseconds since 1970. A time without a zone is in UTC, as it is to Kafka's tools. */
export function parseDatetime(text: string): number | undefined {
  const [, day, minute, second = "", zoneHours = "+00", zoneMinutes = "00"] =
    DATETIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${minute}${second}${zoneHours}:${zoneMinutes}`);
  // Date takes 30 February for a day in March.
  return Number.isNaN(time) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)
    ? undefined
    : time;
}

const ISO_DURATION = /^P(\d+D)?(?:T(\d+H)?(\d+M)?(\d+(?:\.\d+)?S)?)?$/i;

/** Milliseconds, from `PT1H30M` or `1h 30min`. A bare number could be in any unit, so it is refused. */
export function parseDuration(text: string): number | undefined {
  const spelt = ISO_DURATION.exec(text.trim())?.slice(1).join("") ?? text;
  const parsed = parseInput(spelt, "duration");
  return "value" in parsed && parsed.value >= 0n && /[a-z]/i.test(spelt) ? Number(parsed.value) : undefined;
}

/** `0,2,5` */
export function parsePartitions(text: string): number[] | undefined {
  const parts = text.split(",").map((part) => part.trim());
  return parts.every((part) => /^\d{1,9}$/.test(part)) ? parts.map(Number) : undefined;
}
