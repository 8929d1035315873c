import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Access, fullGrant } from "@/lib/contract/access";
import { renderMetrics } from "./metrics";
import { MetricsText } from "./metrics-text";
import { ScriptedCluster } from "./testing/scripted-cluster";

async function linesOf(...monitors) {
  return (await text(renderMetrics(monitors, new Access([[fullGrant("viewer", false)]]))))
    .trimEnd()
    .split("\n");
}

async function monitor(name, stale = false) {
  const cluster = new ScriptedCluster(2);
  for (const partition of cluster.partitions) Object.assign(partition, { consumeRate: 0 }).produce(100, 0);
  Object.assign(cluster.partitions[0], { committed: 10, logStart: 90 });
  Object.assign(cluster.partitions[1], { committed: -1, leader: 1 });
  await cluster.samples(2);
  return { name, stale, snapshot: cluster.snapshot, sampleSeconds: 0.25 };
}

test("kafka_exporter's metrics keep their meanings, beside Osprey's own", async () => {
  const group = 'cluster="a",consumergroup="readers"';
  expect(await linesOf(await monitor("a"))).toEqual(
    expect.arrayContaining([
      'kafka_brokers{cluster="a"} 2',
      'kafka_topic_partitions{cluster="a",topic="events"} 2',
      'kafka_topic_partition_oldest_offset{cluster="a",topic="events",partition="0"} 90',
      'kafka_topic_partition_leader_is_preferred{cluster="a",topic="events",partition="1"} 0',
      `kafka_consumergroup_lag{${group},topic="events",partition="0"} 90`,
      `kafka_consumergroup_lag{${group},topic="events",partition="1"} -1`,
      `kafka_consumergroup_lag_sum{${group},topic="events"} 90`,
      `kafka_consumergroup_current_offset_sum{${group},topic="events"} 10`,
      `osprey_consumergroup_lag{${group}} 10`,
      `osprey_consumergroup_lag_seconds{${group}} 5`,
      `osprey_consumergroup_status{${group},status="losing-data"} 1`,
      'osprey_sample_duration_seconds{cluster="a"} 0.25',
    ]),
  );
});

test("a cluster that is down shows as down, with no old values", async () => {
  const lines = await linesOf(await monitor("a", true), { name: "b", stale: true, snapshot: null });
  expect(lines.filter((line) => !line.startsWith("#"))).toEqual([
    'osprey_cluster_up{cluster="a"} 0',
    'osprey_cluster_up{cluster="b"} 0',
    expect.stringMatching(/^osprey_sample_timestamp_seconds\{cluster="a"\} \d+$/),
  ]);
});

test("each family stands together once, and names stay inside their labels", async () => {
  const lines = await linesOf(await monitor('x"} 1\nevil\\'), await monitor("订单"));
  let family = "";
  const seen = [];
  for (const line of lines.filter((line) => !line.startsWith("# HELP"))) {
    if (line.startsWith("# TYPE")) {
      family = line.split(" ")[2];
      seen.push(family);
    } else
      expect(line).toMatch(new RegExp(`^${family}\\{(\\w+="([^"\\\\]|\\\\["\\\\n])*",?)+\\} -?[\\d.]+$`));
  }
  expect(new Set(seen).size).toBe(seen.length);
  expect(lines).toContain('kafka_brokers{cluster="订单"} 2');
});

test("lines come out whole, wherever the pieces are cut", () => {
  const value = fc.oneof(
    fc.constant(null),
    fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n }),
    fc.double({ noNaN: true }),
  );
  const series = fc
    .tuple(fc.string({ unit: "grapheme" }), fc.nat(2_000))
    .map(([name, times]) => name.repeat(times));
  fc.assert(
    fc.property(fc.array(fc.tuple(series, fc.array(value))), (runs) => {
      const written = new MetricsText();
      let expected = "";
      for (const [name, values] of runs) {
        written.partitionLines(name, values.length, (partition) => values[partition]);
        written.line(name, 1);
        const lines = values.map((each, index) =>
          each === null ? "" : `${name},partition="${index}"} ${each}\n`,
        );
        expected += `${lines.join("")}${name}} 1\n`;
      }
      expect(Buffer.concat(written.finish()).toString() === expected).toBe(true);
    }),
    { seed: 11, numRuns: 50 },
  );
});
