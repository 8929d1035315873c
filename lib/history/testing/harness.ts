import { onTestFinished, vi } from "vitest";
import { withOutageSwitch } from "@/lib/db/testing/outage";
import { testDatabase } from "@/lib/db/testing/test-database";
import { History } from "../history";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const MIDNIGHT = Date.UTC(2030, 0, 10);

/** The options of a History or an Alerts on an empty database, with only the date faked. */
export async function testOptions(sampleIntervalMs = 5000) {
  vi.setSystemTime(MIDNIGHT);
  onTestFinished(() => void vi.useRealTimers());
  const errors: unknown[] = [];
  onTestFinished(() => {
    if (errors.length > 0) throw errors[0];
  });
  const database = withOutageSwitch((await testDatabase()).database);
  return {
    database,
    owners: new Map([["main", "owner"]]),
    holder: () => (database.available ? "us" : "unknown"),
    retentionMs: 30 * DAY,
    sampleIntervalMs,
    onError: (error) => error.name === "DatabaseUnavailableError" || errors.push(error),
  };
}

export function startHistory(options) {
  const history = new History(options);
  onTestFinished(() => history.stop());
  const none = { names: [], metrics: {} };
  return {
    history,
    /** Samples the groups' lag every interval for a while, moving the clock. */
    async run(durationMs, lagsAt, { clusterId = "one", marks = [] } = {}) {
      for (let passed = 0; passed < durationMs; passed += options.sampleIntervalMs) {
        const time = Date.now();
        const lags = lagsAt(time - MIDNIGHT);
        const group = { names: Object.keys(lags), metrics: { lag: Object.values(lags) } };
        const tables = { cluster: none, broker: none, topic: none, group };
        await history.record({ cluster: "main", clusterId, time, tables, marks });
        vi.setSystemTime(time + options.sampleIntervalMs);
      }
    },
    chart: (name, spanMs, to = Date.now()) =>
      history.series("main", { kind: "group", name }, to - spanMs, to),
  };
}
