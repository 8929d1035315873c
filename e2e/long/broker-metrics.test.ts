import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startEngine } from "@/broker/engine";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { cached } from "@/e2e/support/cache";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { mavenJars, QUICK_JVM_FLAGS } from "@/e2e/support/java";
import { freePort } from "@/e2e/support/network";
import { startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { BROKER_METRICS } from "@/lib/contract/series";
import { readExported } from "@/lib/monitor/exporter-text";

const AGENT = "jmx_prometheus_javaagent";
const AGENT_VERSION = "1.0.1";

/** As in docs/operations.md. */
const EXPORTER_SETTINGS = `lowercaseOutputName: true
includeObjectNames:
  - "kafka.server:type=BrokerTopicMetrics,name=*"
  - "kafka.network:type=RequestMetrics,name=RequestsPerSec,*"
  - "kafka.network:type=RequestMetrics,name=TotalTimeMs,*"
`;

const download = async (url) => (await fetch(url)).text();

/** Writes one batch and reads it back. */
async function exchange(cluster) {
  const client = kafkajsClient(cluster);
  await connected(client.producer(PRODUCER_OPTIONS), (producer) =>
    producer.send({ topic: "t", messages: [{ value: Buffer.alloc(50_000) }] }),
  );
  await connected(client.consumer({ groupId: "g", maxWaitTimeInMs: 100 }), async (consumer) => {
    await consumer.subscribe({ topic: "t", fromBeginning: true });
    await new Promise((eachMessage) => consumer.run({ eachMessage: async () => eachMessage(null) }));
  });
}

test("the JMX exporter fills a broker's history, and the embedded broker's series have its names", async () => {
  const jars = await mavenJars("jmx-exporter", [`io.prometheus.jmx:${AGENT}:${AGENT_VERSION}`]);
  const settings = await cached("jmx-settings", EXPORTER_SETTINGS, (folder) =>
    writeFile(join(folder, "kafka.yaml"), EXPORTER_SETTINGS),
  );
  const port = await freePort();
  const agent = `-javaagent:${jars}/${AGENT}-${AGENT_VERSION}.jar=127.0.0.1:${port}:${settings}/kafka.yaml`;
  const apache = await startApacheKafka({ jvmFlags: [...QUICK_JVM_FLAGS, agent] });
  onTestFinished(() => apache.stop());
  const engine = await startEngine({ metrics: true });
  onTestFinished(() => engine.stop());
  const ownUrl = engine.metricsUrl.replace("{id}", (await engine.brokers())[0].id);
  await download(ownUrl);

  await Promise.all([exchange(apache), exchange(engine)]);
  const [theirs, ours] = await Promise.all([`http://127.0.0.1:${port}/metrics`, ownUrl].map(download));
  const namesIn = (page) => page.replace(/,version="\d+"/g, "").match(/^[a-z]\S+/gm);
  expect(namesIn(theirs)).toEqual(expect.arrayContaining(namesIn(ours)));
  // Apache Kafka counts its coordinators' own writes as bytes in.
  expect(readExported(ours).bytesIn).toBe(readExported(theirs).bytesOut);
  expect(readExported(ours).bytesOut).toBe(readExported(theirs).bytesOut);

  const osprey = await startOsprey({
    pages: false,
    args: [
      "--cluster",
      `apache=${apache.bootstrapServers}`,
      "--metrics-url",
      `apache=http://{host}:${port}/metrics`,
    ],
  });
  onTestFinished(() => osprey.stop());
  const { metrics } = await poll(
    () => osprey.api.history.series({ cluster: "apache", kind: "broker", name: "0" }),
    (series) => BROKER_METRICS.every((metric) => series.metrics[metric]),
    100,
  );
  expect(metrics.memory.mean.at(-1)).toBeGreaterThan(50_000_000);
});
