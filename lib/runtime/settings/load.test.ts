import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { brokerOptions } from "./broker-options";
import { planClusters } from "./clusters";
import { loadSettings } from "./load";

const load = (flags, environment = {}) =>
  loadSettings(
    Object.fromEntries(
      Object.entries(flags).map(([name, values]) => [
        name,
        [values].flat().map((value) => ({ value, source: `--${name}` })),
      ]),
    ),
    environment,
  );

async function file(name, content) {
  const path = join(await temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

const YAML = `
dataDir: data
port: 1
host: 0.0.0.0
demo: Yes
public-url:
clusters:
  prod: [a:9092, b:9092]
  test: old:9092
set:
  log.retention.bytes: 9007199254740993
  num.partitions: 2
topics:
  - plain
  - name: 007
    partitions: 3
    configs: &shared
      cleanup.policy: [compact, delete]
  - { name: copy, configs: *shared }
`;

test("by default everything listens on loopback", async () => {
  expect(await load({})).toMatchObject({
    host: "127.0.0.1",
    port: 8048,
    "broker-host": "127.0.0.1",
    "broker-port": 9092,
    "data-dir": resolve(".osprey"),
    "sample-interval": 5000,
  });
});

test.each([
  ["as typed", YAML],
  ["with carriage returns alone", `# Osprey${YAML}`.replaceAll("\n", "\r")],
  ["with a byte order mark and CRLF", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
])("flags win over variables, and those over a file saved %s", async (_, content) => {
  const config = await file("osprey.yaml", content);
  const environment = {
    OSPREY_PORT: "2",
    OSPREY_HOST: "::",
    OSPREY_CLUSTER: "x=c:1,d:1; y=e:1",
    OSPREY_DEMO: "",
  };
  const settings = await load(
    { config, port: "3", set: "num.partitions=4", cluster: "test=new:9092", brokers: "1" },
    environment,
  );

  expect(settings).toMatchObject({ port: 3, host: "::", demo: true, "data-dir": join(config, "../data") });
  expect(
    Array.from(planClusters(settings).clusters, ([name, { bootstrapServers }]) => [name, bootstrapServers]),
  ).toEqual([
    ["local", ""],
    ["prod", "a:9092,b:9092"],
    ["test", "new:9092"],
    ["x", "c:1,d:1"],
    ["y", "e:1"],
  ]);
  const configs = { "cleanup.policy": "compact,delete" };
  expect(brokerOptions(settings, undefined)).toMatchObject({
    settings: { "log.retention.bytes": "9007199254740993", "num.partitions": "4" },
    topics: [{ name: "plain" }, { name: "007", partitions: 3, configs }, { name: "copy", configs }],
  });
});

test("a server.properties lies beneath --set", async () => {
  const content =
    "\ufeff# broker\r\nnum.partitions = 3 \r\nlisteners=A://:1,\\\r\n  B://:2\r\nlog.retention.hours:1\r\n";
  const config = await file("SERVER.PROPERTIES", content);

  expect(brokerOptions(await load({ config, set: "log.retention.hours=2" }), undefined).settings).toEqual({
    "num.partitions": "3",
    listeners: "A://:1,B://:2",
    "log.retention.hours": "2",
  });
});

test.each([
  ["port: 1\nprot: 2", 'line 2: there is no setting "prot"'],
  ["\n\nport: http", 'line 3: port must be a whole number from 0 to 65535, not "http"'],
  ["port: [1, 2]", "line 1: port must be a single value"],
  ["data-dir: a\ndata_dir: b", "line 2: data-dir is set twice"],
  ["clusters:\n\tprod: a:1", "line 2: Tabs are not allowed"],
  ["clusters:\n  prod: kafka", 'line 2: clusters needs HOST:PORT addresses for prod, not "kafka"'],
  [
    "topics:\n  - name: a\n    partition: 2",
    'line 3: a topic has a name, partitions and configs, but no "partition"',
  ],
  ["set:\n  num.partitions: many", 'line 2: set: The broker setting num.partitions cannot be "many"'],
  [
    "set:\n  - num.partitions=1\n  - num.partition=2",
    "line 3: set: The broker has no setting num.partition.",
  ],
  ["topics:\n  - name: a\n    configs:\n      retention.ms: soon", 'line 4: retention.ms cannot be "soon"'],
  ["topics:\n  - name: a\n    configs: { retention: 1 }", 'line 3: a topic has no setting "retention"'],
  ["port=1", 'line 1: the file must be "key: value" lines'],
  [Buffer.from("\ufeffport: 1", "utf16le"), "is not UTF-8 text"],
])("the file %j is refused with its line", async (content, message) => {
  await expect(load({ config: await file("osprey.yaml", content) })).rejects.toThrow(message);
});

test.each([
  [{ brokers: "10" }, "from 1 to 9"],
  [{ "history-retention": "30" }, "must be a time with its unit"],
  [{ "public-url": "https://example.com/osprey" }, "with no path"],
  [{ set: "num.partitions" }, "--set must be KEY=VALUE"],
  [{ ephemeral: "true", "data-dir": "kept" }, "--ephemeral keeps nothing"],
  [{ config: "absent.yaml" }, "Cannot read absent.yaml"],
  [{ cluster: "prod=a:1", "read-only": "Prod" }, "--read-only names Prod"],
  [{ cluster: "prod=a:1", demo: "true" }, "only on the embedded broker"],
  [{ cluster: "local=a:1", brokers: "1" }, "another name"],
])("%j is refused", async (flags, message) => {
  await expect(load(flags).then(planClusters)).rejects.toThrow(message);
});

test("with --cluster the embedded broker starts only when it is asked for", async () => {
  const embedded = async (flags) => planClusters(await load({ cluster: "prod=a:1", ...flags })).embedded;

  expect([
    await embedded({}),
    await embedded({ brokers: "1" }),
    await embedded({ "broker-port": "1" }),
  ]).toEqual([false, true, true]);
});

test("a damaged file gives settings or one clear line, never a crash", async () => {
  const config = await file("osprey.yaml", "");
  const edit = fc.tuple(
    fc.nat(YAML.length),
    fc.nat(12),
    fc.constantFrom("", "\n", " ", ":", "- ", "*x", "? ", "{", "[", '"', "!!"),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 3 }), async (edits) => {
      writeFileSync(
        config,
        edits.reduce((text, [at, length, put]) => text.slice(0, at) + put + text.slice(at + length), YAML),
      );
      const outcome = await load({ config }).then(({ port }) => `port ${port}`, String);
      expect(outcome).toMatch(/^port \d+$|^StartError: .*line \d+: .*$/);
    }),
    { seed: 10, numRuns: 500 },
  );
});
