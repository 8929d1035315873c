import { expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { readTopic } from "@/e2e/support/clients";
import { springProgram } from "@/e2e/support/clients/programs";

test("a Spring Boot application declares its topic, sends, listens, retries and gives up", async () => {
  const broker = await startBrokerUnderTest();
  onTestFinished(broker.stop);
  const application = startBackground(
    ...(await springProgram(
      `--spring.kafka.bootstrap-servers=${broker.bootstrapServers}`,
      "--spring.kafka.consumer.auto-offset-reset=earliest",
      "--logging.level.root=warn",
    )),
  );
  onTestFinished(() => application.kill());

  for (const last of ["sound shipped", "flaky shipped", "poison given up"])
    await application.waitForOutput(last);

  expect(
    application
      .output()
      .match(/^order .*/gm)
      .sort(),
  ).toEqual([
    "order flaky shipped",
    "order flaky tried on orders",
    "order flaky tried on orders-retry-100",
    "order poison given up on orders-dlt",
    "order poison tried on orders",
    "order poison tried on orders-retry-100",
    "order poison tried on orders-retry-200",
    "order sound shipped",
    "order sound tried on orders",
  ]);
  expect(await readTopic(broker, "orders-dlt", "%h")).toContainEqual(
    expect.stringContaining("cannot ship poison"),
  );
  expect(await broker.tool("topics", "--describe --topic orders")).toMatch(
    /PartitionCount: 3.*retention.ms=3600000/,
  );
});
