import { onTestFinished, vi } from "vitest";
import { createSealer } from "@/lib/auth/sealer";
import { ruleDefinition } from "@/lib/contract/alert-rules";
import { STATUS_OF_REASON } from "@/lib/contract/groups-status";
import { History } from "@/lib/history/history";
import { testOptions } from "@/lib/history/testing/harness";
import { Alerts } from "../alerts";
import { signalTables, withRuleSignals } from "../signals";
import { startReceiver } from "./receivers";

export const group = (code, provenLag = 0, more = {}) => ({
  status: STATUS_OF_REASON[code],
  reason: { code, partitions: 1, seconds: 90, records: "80" },
  provenLag,
  provenLagSeconds: 0,
  secondsUntilLoss: Number.NaN,
  incomplete: false,
  ...more,
});

function observationOf(
  { groups = {}, topics = {}, brokers = [], down = false, groupsIncomplete = false },
  intervalMs,
) {
  const healthy = { internal: false, messagesIn: 1, offlinePartitions: 0, underReplicatedPartitions: 0 };
  const snapshot = {
    brokers: brokers.map((broker, id) => ({ id, state: "up", disk: null, ...broker })),
    topics: new Map(Object.entries(topics).map(([name, topic]) => [name, { ...healthy, ...topic }])),
    groups: new Map(Object.entries(groups).map(([name, figures]) => [name, { figures }])),
    groupsIncomplete,
  };
  const problem = down ? { detail: "Nothing listens on 127.0.0.1:1." } : null;
  return { cluster: "main", time: Date.now(), snapshot, problem, intervalMs };
}

/** Alerts on a real database, fed with scripted samples. */
export function startAlerts(options) {
  const history = new History(options);
  const alerts = new Alerts({ sealer: createSealer("key"), ...options, history, url: "http://osprey.test" });
  onTestFinished(() => Promise.all([alerts.stop(), history.stop()]));
  return {
    alerts,
    /** Observes the same cluster every interval for a while, moving the clock. */
    async run(seconds, cluster, { record = false } = {}) {
      for (let passed = 0; passed < seconds * 1000; passed += options.sampleIntervalMs) {
        const observation = observationOf(cluster, options.sampleIntervalMs);
        const sample = {
          cluster: "main",
          clusterId: "one",
          time: observation.time,
          tables: signalTables(observation),
        };
        if (record) await history.record(withRuleSignals(sample, observation));
        await alerts.observe(observation);
        await alerts.outbox.idle();
        vi.setSystemTime(observation.time + options.sampleIntervalMs);
      }
    },
    list: async (state) => (await alerts.page(state, 0, 100)).items,
  };
}

/** With a webhook channel, samples every 10 s, and these rules, or the default ones. */
export async function alertsWith(...rules) {
  const options = await testOptions(10_000);
  const started = startAlerts(options);
  const hook = await startReceiver();
  const channel = await started.alerts.channels.create("hook", { type: "webhook", url: hook.url });
  if (rules.length === 0) await started.alerts.rules.addDefaultsOnce();
  for (const rule of rules)
    await started.alerts.rules.create(ruleDefinition.parse({ name: "Rule", ...rule }));
  return { ...started, options, hook, channel, titles: () => hook.bodies().map(({ title }) => title) };
}
