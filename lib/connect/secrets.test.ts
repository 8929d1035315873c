import { expect, test } from "vitest";
import { exceptionIn, rootCause } from "./failures";
import { Secrets } from "./secrets";

const HIDDEN = {
  "database.password": "hunter2",
  "aws.secret.access.key": "abcd1234",
  "producer.override.sasl.jaas.config": 'M required username="u" password="in-jaas";',
  "value.converter.basic.auth.user.info": "user:pass-word",
  "connection.uri": "mongodb://app:p@ss@db/shop",
  "connection.url": "jdbc:sqlserver://db;user=app;Password=in-url",
  "source.jdbc": "jdbc:oracle:thin:app/in-oracle@//db:1521/shop",
  webhook: "https://in-user-info@hooks.example/",
  pin: "declared",
};
const SHOWN = {
  "key.converter": "org.apache.kafka.connect.storage.StringConverter",
  "database.hostname": "db",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: how Connect names a config provider
  "other.password": "${file:/etc/secrets:db}",
  topics: "tokens",
};
const secrets = new Secrets({ ...HIDDEN, ...SHOWN }, ["pin"]);

test("secrets are known by their type, their name or their look", () => {
  expect(secrets.names).toEqual(Object.keys(HIDDEN));
  expect(secrets.hidden).toMatchObject({ ...SHOWN, pin: null });
  expect(secrets.scrub("hunter2, p@ss, in-url and in-jaas on db")).toBe(
    "[hidden], [hidden], [hidden] and [hidden] on db",
  );
});

test("a stored secret follows no new address", () => {
  expect(secrets.divertedBy({ topics: "other", "database.hostname": "db" }, [])).toEqual([]);
  expect(
    secrets.divertedBy({ "database.hostname": "elsewhere", pin: "new" }, ["connection.url"]),
  ).toHaveLength(7);
});

test("a trace is told by its last cause", () => {
  const trace =
    "a.ConnectException: Exiting\n\tat a.B(B.java:1)\nCaused by: x.Y: one\nCaused by: java.io.IOException: disk: full\n\t... 3 more";
  expect([rootCause(trace), exceptionIn(trace)]).toEqual(["java.io.IOException: disk: full", "IOException"]);
});
