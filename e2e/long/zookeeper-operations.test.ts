import { expect, onTestFinished, test } from "vitest";
import { startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { startWithZooKeeper } from "@/e2e/support/zookeeper-kafka";

test.each(["2.8.2", "3.9.1"])(
  "Kafka %s shows its ensemble, and takes elections and broker settings",
  async (version) => {
    const kafka = await startWithZooKeeper(version);
    onTestFinished(() => kafka.stop());
    const osprey = await startOsprey({
      pages: false,
      args: ["--cluster", `old=${kafka.bootstrapServers}`, "--zookeeper", `old=${kafka.zookeeper}`],
    });
    onTestFinished(() => osprey.stop());
    const { api } = osprey;
    const cluster = "old";
    await poll(
      () => api.clusters.list({}),
      ({ items }) => items.every(({ state }) => state === "up"),
    );
    const [{ id: broker }] = (
      await poll(
        () => api.brokers.list({ cluster }),
        ({ total }) => total > 0,
      )
    ).items;

    const { kraft, ensemble } = await api.quorum.get({ cluster });
    expect(kraft).toBeNull();
    expect(ensemble).toMatchObject([{ address: kafka.zookeeper, problem: null, role: "standalone" }]);
    for (const figure of ["connections", "maxLatencyMs", "nodes", "watches"]) {
      expect(ensemble[0][figure], figure).toBeGreaterThan(0);
    }

    expect(await api.health.electLeaders({ cluster })).toEqual({ elected: 0, waiting: 0 });
    expect(await api.reassignments.cancel({ cluster })).toEqual({ cancelled: 0 });
    await api.brokers.updateConfigs({ cluster, broker, set: { "log.cleaner.backoff.ms": "20 s" } });
    expect((await api.brokers.configs({ cluster, broker })).items).toContainEqual(
      expect.objectContaining({ name: "log.cleaner.backoff.ms", value: "20000", source: "broker" }),
    );
  },
);
