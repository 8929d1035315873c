import { afterAll, beforeAll, expect, test } from "vitest";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { CLIENTS } from "@/e2e/support/clients";
import { createTopics } from "@/e2e/support/clients/kafkajs";

let broker;
beforeAll(async () => {
  // Two windows of a second, so that a few seconds' allowance is enough to pass the quota.
  broker = await startBrokerUnderTest({
    settings: { "quota.window.num": "2" },
  });
  await broker.tool(
    "configs",
    "--client limited --alter --add-config producer_byte_rate=100000,consumer_byte_rate=100000",
  );
  await createTopics(broker, 1, "written", "read");
});
afterAll(() => broker?.stop());

const metric = (printed, name) => Number(new RegExp(`${name}:.*: (\\S+)$`, "m").exec(printed)[1]);

test("Java's producer is throttled only under a client id that has a quota", async () => {
  async function longestThrottleMs(clientId) {
    const printed = await broker.tool(
      "producer-perf-test",
      `--topic written --num-records 400 --record-size 1000 --throughput -1 --print-metrics --command-property client.id=${clientId}`,
    );
    expect(printed).toMatch(/^400 records sent/m);
    return metric(printed, "produce-throttle-time-max");
  }
  expect(await longestThrottleMs("limited")).toBeGreaterThan(0);
  expect(await longestThrottleMs("free")).toBe(0);
});

test("Java's consumer is throttled only under a client id that has a quota, and still reads everything", async () => {
  for (let batch = 0; batch < 8; batch++) {
    await CLIENTS.kafkajs.produce(broker, {
      topic: "read",
      lines: Array(50).fill(`key:${"x".repeat(1_000)}`),
    });
  }
  async function longestThrottleMs(clientId) {
    const printed = await broker.tool(
      "consumer-perf-test",
      `--topic read --num-records 400 --group ${clientId} --timeout 60000 --print-metrics --command-property client.id=${clientId}`,
    );
    expect(metric(printed, "fetch-manager-metrics:records-consumed-total")).toBe(400);
    return metric(printed, "fetch-throttle-time-max");
  }
  expect(await longestThrottleMs("limited")).toBeGreaterThan(0);
  expect(await longestThrottleMs("free")).toBe(0);
});
