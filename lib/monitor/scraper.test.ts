import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { startEngine } from "@/broker/engine";
import { connected, kafkajsClient } from "@/e2e/support/clients/kafkajs";
import { freePort } from "@/e2e/support/network";
import { readExported } from "./exporter-text";
import { figuresOf, Scraper } from "./scraper";

test("an exporter's page is read with or without rules, and a topic's share is not added to its sum", () => {
  const withoutRules = `# TYPE kafka_server_BrokerTopicMetrics_Count untyped
kafka_server_BrokerTopicMetrics_Count{name="BytesInPerSec"} 1.5E3
kafka_server_BrokerTopicMetrics_Count{name="BytesInPerSec",topic="orders"} 700.0
kafka_network_RequestMetrics_Count{name="RequestsPerSec",request="Produce",version="7"} 2.0
kafka_network_RequestMetrics_Count{name="RequestsPerSec",request="Produce",version="13"} 3.0
kafka_network_RequestMetrics_Count{name="TotalTimeMs",request="Produce"} 5.0
kafka_network_RequestMetrics_99thPercentile{name="TotalTimeMs",request="Produce"} 12.0`;
  const withRules = `kafka_server_brokertopicmetrics_bytesin_total 1500.0\r
kafka_server_brokertopicmetrics_bytesin_total{topic="orders",} 700.0\r
kafka_network_requestmetrics_requests_total{request="Produce",version="9",} 5.0\r
kafka_network_requestmetrics_totaltimems{request="Produce",quantile="0.99",} 12.0\r
kafka_network_requestmetrics_totaltimems{request="Produce",quantile="0.999",} 90.0`;

  for (const page of [withoutRules, withRules]) {
    expect(readExported(page)).toMatchObject({
      bytesIn: 1500,
      produceRequests: 5,
      produceMs: 12,
      bytesOut: Number.NaN,
    });
  }
});

test("other lines on the page change nothing", () => {
  const line = "process_cpu_seconds_total 3.5";
  fc.assert(
    fc.property(fc.array(fc.string()), fc.array(fc.string()), (before, after) => {
      expect(readExported([...before, line, ...after].join("\n"))).toEqual(readExported(line));
    }),
    { seed: 6 },
  );
});

test("a rate needs two pages, and a broker's restart is a gap", () => {
  const page = (at, seconds) => ({ at, exported: readExported(`process_cpu_seconds_total ${seconds}`) });
  expect(figuresOf(page(0, 10), undefined).cpuPercent).toBeNaN();
  expect(figuresOf(page(4_000, 11), page(0, 10)).cpuPercent).toBe(25);
  expect(figuresOf(page(4_000, 1), page(0, 10)).cpuPercent).toBeNaN();
});

test("an exporter that is not there is named without its password", async () => {
  const port = await freePort();
  const scraper = new Scraper(`http://reader:hunter2@{host}:${port}/metrics`);
  await scraper.scrape([{ id: 4, address: { host: "127.0.0.1", port: 1 }, state: "up" }], 5_000);
  expect(scraper.latest.get(4)).toEqual({ problem: `127.0.0.1:${port}: ECONNREFUSED` });
});

test("an embedded broker gives every series, and counts what a client sent", async () => {
  const engine = await startEngine({
    metrics: true,
    topics: [{ name: "t", configs: { "max.message.bytes": "5000" } }],
  });
  onTestFinished(() => engine.stop());
  const [{ id }] = await engine.brokers();
  const read = async () => readExported(await (await fetch(engine.metricsUrl.replace("{id}", id))).text());
  expect(Object.values(await read()).filter(Number.isNaN)).toEqual([]);

  await connected(kafkajsClient(engine).producer({ retry: { retries: 0 } }), async (producer) => {
    const send = (bytes) => producer.send({ topic: "t", messages: [{ value: Buffer.alloc(bytes) }] });
    await send(1_000);
    await expect(send(6_000)).rejects.toThrow();
  });

  // A batch's header takes 61 bytes, and the record's own 9.
  expect(await read()).toMatchObject({ bytesIn: 1_070, produceRequests: 2, failures: 1, bytesOut: 0 });
  expect((await fetch(engine.metricsUrl.replace("{id}", "77"))).status).toBe(404);
});
