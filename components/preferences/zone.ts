import type { Preferences } from "./choices";

// The server does not know the browser's zone, so use the local one only after hydration.

export type Zone = Preferences["zone"];

export const zoneName = (zone: Zone) =>
  zone === "utc" ? "UTC" : Intl.DateTimeFormat().resolvedOptions().timeZone;

/** How far the zone's clocks are ahead of UTC at that time. */
export const offsetMs = (time: number, zone: Zone) =>
  zone === "utc" ? 0 : -new Date(time).getTimezoneOffset() * 60_000;

/** As a datetime-local input holds it. Empty for what is no time. */
export const toWallClock = (time: number, zone: Zone): string =>
  new Date(time + offsetMs(time, zone)).toJSON()?.slice(0, 19) ?? "";

/** NaN while the input is incomplete. */
export const fromWallClock = (text: string, zone: Zone) =>
  /^\d{4}-.*T/.test(text) ? Date.parse(zone === "utc" ? `${text}Z` : text) : Number.NaN;
