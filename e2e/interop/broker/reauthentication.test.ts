import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { readTopic } from "@/e2e/support/clients";
import { javaProperties } from "@/e2e/support/clients/job";
import { createTopics } from "@/e2e/support/clients/kafkajs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { freePort } from "@/e2e/support/network";

test("Java's producer logs in again on a busy connection whenever its session runs out", async () => {
  const bootstrapServers = `127.0.0.1:${await freePort()}`;
  const broker = await startBrokerUnderTest({
    settings: {
      listeners: `SASL_PLAINTEXT://${bootstrapServers}`,
      "listener.security.protocol.map":
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT",
      "connections.max.reauth.ms": "1500",
      "sasl.enabled.mechanisms": "PLAIN",
      "listener.name.sasl_plaintext.plain.sasl.jaas.config":
        'org.apache.kafka.common.security.plain.PlainLoginModule required user_alice="secret";',
    },
  });
  onTestFinished(broker.stop);
  await createTopics(broker, 1, "steady");
  const file = join(broker.dataDir, "alice.properties");
  await writeFile(
    file,
    javaProperties({ bootstrapServers, sasl: { mechanism: "PLAIN", user: "alice", password: "secret" } }),
  );

  const args = `--command-config ${file} --topic steady --num-records 500 --record-size 10 --throughput 100 --print-metrics`;
  const printed = await kafkaTool("producer-perf-test", args.split(" "));

  expect(printed).toMatch(/:successful-reauthentication-total:.*: [1-9]/);
  expect(printed).toMatch(/:failed-reauthentication-total:.*: 0/);
  expect(await readTopic(broker, "steady")).toHaveLength(500);
});
