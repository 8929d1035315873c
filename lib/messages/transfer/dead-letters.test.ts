import { expect, test } from "vitest";
import { deadLetterOf } from "./dead-letters";

const headers = (...pairs) => pairs.map(([key, value]) => ({ key, value: Buffer.from(value) }));

test("Spring's headers tell the first origin and the last failure", () => {
  const found = deadLetterOf(
    headers(
      ["kafka_dlt-original-topic", "orders"],
      ["kafka_dlt-original-partition", [0, 0, 0, 2]],
      ["kafka_dlt-original-offset", [0, 0x20, 0, 0, 0, 0, 0, 1]],
      ["kafka_dlt-original-consumer-group", "billing"],
      ["kafka_dlt-exception-message", "first"],
      ["kafka_dlt-original-topic", "orders-retry"],
      ["kafka_dlt-exception-fqcn", "ListenerExecutionFailedException"],
      ["kafka_dlt-exception-cause-fqcn", "IllegalStateException"],
      ["kafka_dlt-exception-message", "last"],
    ),
  );
  expect(found).toEqual({
    source: "spring",
    topic: "orders",
    partition: 2,
    offset: "9007199254740993",
    failedIn: "billing",
    exception: "IllegalStateException",
    message: "last",
  });
});

test("Connect's numbers are text, and one that is not a number is left out", () => {
  const found = deadLetterOf(
    headers(
      ["__connect.errors.topic", "orders"],
      ["__connect.errors.partition", "1234"],
      ["__connect.errors.offset", "many"],
      ["__connect.errors.connector.name", "sink"],
    ),
  );
  expect(found).toMatchObject({ source: "connect", partition: 1234, offset: null, failedIn: "sink" });
  expect(deadLetterOf(headers(["topic", "orders"]))).toBeNull();
});
