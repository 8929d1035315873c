import { describe, expect, test } from "vitest";
import { KINDS, PATIENT, watchCluster } from "@/e2e/interop/lag-support";

// A minute is the shortest retention of offsets that Kafka accepts.
const SETTINGS = { "offsets.retention.minutes": "1", "offsets.retention.check.interval.ms": "1000" };

describe.each(KINDS)("offsets that expire on %s", (kind) => {
  const kafka = watchCluster(kind, SETTINGS);

  test("the group is gone, not recovered", async () => {
    await kafka.armRules("forgotten");
    await kafka.createTopic("unread");
    await kafka.write("unread", 100);
    await kafka.commit("forgotten", "unread", 10);
    await expect
      .poll(() => kafka.alertsOf("forgotten"), PATIENT)
      .toMatchObject([{ value: 90, ending: null }]);

    await expect.poll(() => kafka.alertsOf("forgotten"), PATIENT).toMatchObject([{ ending: "gone" }]);
    const { api, cluster } = kafka;
    await expect.poll(async () => (await api.groups.list({ cluster })).total, PATIENT).toBe(0);
    const { metrics } = await api.history.series({ cluster, kind: "group", name: "forgotten" });
    expect(new Set(metrics.lag.peak.filter((lag) => lag !== null))).toEqual(new Set([90]));
  });
});
