import { mkdtempSync, rmSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { Kafka, logLevel } from "kafkajs";
import { expect, onTestFinished, test } from "vitest";
import { startEngine } from "../engine";
import type { BrokerOptions } from "../options";
import { register, remove } from "./rules";
import { State } from "./state";

async function start(options: BrokerOptions = {}) {
  const broker = await startEngine({ onLog() {}, ...options });
  onTestFinished(() => broker.stop());
  async function call(line: string, body?: object, headers = {}) {
    const [method, path] = line.split(" ");
    const response = await fetch(broker.registryUrl + path, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
    return reply.error_code ?? reply;
  }
  return { broker, call };
}

const avro = (...fields) => ({ schema: JSON.stringify({ type: "record", name: "R", fields }) });
const [a, b] = ["a", "b"].map((name) => ({ name, type: "int" }));
const proto = { schemaType: "PROTOBUF", schema: 'syntax = "proto3"; message M { int32 a = 1; }' };

test("looking creates no topic, and the first schema creates a compacted one", async () => {
  const { broker, call } = await start();
  const admin = new Kafka({ brokers: [broker.bootstrapServers], logLevel: logLevel.NOTHING }).admin();
  expect([
    await call("GET /subjects"),
    await call("GET /schemas/ids/1"),
    await call("DELETE /config/x"),
  ]).toEqual([[], 40403, { compatibilityLevel: "BACKWARD" }]);
  expect(await call("POST /subjects/x/versions", { schema: "{" })).toBe(42201);
  expect(await admin.listTopics()).toEqual([]);

  await call("POST /subjects/x/versions", avro(a));
  const resource = { type: 2, name: "_schemas" };
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: [{ ...resource, configNames: ["cleanup.policy"] }],
  });
  expect(resources[0].configEntries[0].configValue).toBe("compact");
  await admin.alterConfigs({
    validateOnly: false,
    resources: [{ ...resource, configEntries: [{ name: "cleanup.policy", value: "delete" }] }],
  });
  expect(await call("POST /subjects/y/versions", avro(b))).toBe(50001);
  await admin.disconnect();
});

test.each([
  // The versions so far are {a}, then {a with a default}. Each answer is for {}, {a, b} and {a default, b default}.
  ["NONE", [true, true, true]],
  ["BACKWARD", [true, false, true]],
  ["BACKWARD_TRANSITIVE", [true, false, true]],
  ["FORWARD", [true, true, true]],
  ["FORWARD_TRANSITIVE", [false, true, true]],
  ["FULL", [true, false, true]],
  ["FULL_TRANSITIVE", [false, false, true]],
])("%s", async (compatibility, expected) => {
  const { call } = await start();
  await call("PUT /config", { compatibility });
  await call("POST /subjects/s/versions", avro(a));
  await call("POST /subjects/s/versions", avro({ ...a, default: 0 }));
  const candidates = [avro(), avro(a, b), avro({ ...a, default: 0 }, { ...b, default: 0 })];
  for (const [index, candidate] of candidates.entries()) {
    expect(await call("POST /compatibility/subjects/s/versions", candidate)).toEqual({
      is_compatible: expected[index],
    });
    if (!expected[index]) expect(await call("POST /subjects/s/versions", candidate)).toBe(409);
  }
});

test("only a transitive level looks past the latest version", async () => {
  const { call } = await start();
  await call("POST /subjects/s/versions", avro());
  await call("POST /subjects/s/versions", avro({ ...a, default: 0 }));
  const check = () => call("POST /compatibility/subjects/s/versions?verbose=true", avro(a));
  expect((await check()).messages).toEqual([]);
  await call("PUT /config/s", { compatibility: "BACKWARD_TRANSITIVE" });
  expect((await check()).messages).toEqual([
    "It cannot read data of version 1: R.a is not in the data, and has no default.",
  ]);
});

test("Protobuf reports NONE and refuses other levels, set before or after", async () => {
  const { call } = await start();
  await call("POST /subjects/p/versions", proto);
  expect(await call("GET /config/p?defaultToGlobal=true")).toEqual({ compatibilityLevel: "NONE" });
  expect(await call("PUT /config/p", { compatibility: "FULL" })).toBe(42203);
  await call("PUT /config/q", { compatibility: "FULL" });
  expect(await call("POST /subjects/q/versions", proto)).toBe(409);
});

test("schemas outlive a restart and their leader, and an id is never given twice", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "osprey-registry-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
  const first = await start({ dataDir, brokers: 3 });
  const subject = `/subjects/${encodeURIComponent("a/b%2F订单")}`;
  const user = { schema: '["null","R"]', references: [{ name: "R", subject: "a/b%2F订单", version: 1 }] };
  const ids = await Promise.all([1, 2, 3].map(() => first.call(`POST ${subject}/versions`, avro(a))));
  expect(ids).toEqual([{ id: 1 }, { id: 1 }, { id: 1 }]);
  await first.call("POST /subjects/user/versions", user);
  expect(await first.call(`DELETE ${subject}`)).toBe(42206);
  expect(await first.call("DELETE /subjects/user?permanent=true")).toBe(40405);
  await first.call("DELETE /subjects/user");
  expect(await first.call("GET /schemas/ids/2")).toEqual(user);
  await first.call("DELETE /subjects/user?permanent=true");
  await first.broker.stop();

  const { broker, call } = await start({ dataDir, brokers: 3 });
  for (const id of [0, 1]) {
    await broker.stopBroker(id);
    expect(await call(`POST /subjects/s${id}/versions`, avro({ ...b, default: id }))).toEqual({ id: 3 + id });
  }
  expect(await call("GET /subjects")).toEqual(["a/b%2F订单", "s0", "s1"]);
  expect(await call("GET /schemas/ids/2")).toBe(40403);
});

test("the compacted records give the same registry, in which an id has one schema for ever", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(
        fc.tuple(fc.constantFrom("add", "add", "soft", "hard"), fc.constantFrom("s", "t"), fc.nat(2)),
        { size: "medium" },
      ),
      async (steps) => {
        const state = new State();
        const [compacted, schemasById] = [new Map(), new Map()];
        for (const [verb, subject, number] of steps) {
          const content = { ...avro({ ...a, default: number }), schemaType: "AVRO" as const, references: [] };
          const change = async () =>
            verb === "add"
              ? register(state, subject, content)
              : remove(state, subject, number ? `${number}` : undefined, verb === "hard");
          const [, records] = await change().catch((error) => [expect(error.status).toBe(404), []]);
          for (const record of records) {
            state.apply(record);
            compacted.delete(`${record.key}`);
            if (record.value) compacted.set(`${record.key}`, record);
          }
          for (const { id, schema } of state.versions(subject, true)) {
            expect(schemasById.get(id) ?? schema).toBe(schema);
            schemasById.set(id, schema);
          }
        }
        const replayed = new State();
        for (const record of compacted.values()) replayed.apply(record);
        const summary = (one: State) => [one.lastId, one.versions("s", true), one.versions("t", true)];
        expect(summary(replayed)).toEqual(summary(state));
      },
    ),
    { seed: 7, numRuns: 40 },
  ));

test("pages of other sites, and bodies past the limit, are refused", async () => {
  const { broker, call } = await start();
  const statusUnder = (host) =>
    new Promise((resolve) =>
      get(`${broker.registryUrl}/subjects`, { headers: { host } }, (reply) =>
        resolve(reply.resume().statusCode),
      ),
    );
  expect([await statusUnder("other.example:8081"), await statusUnder("localhost:8081")]).toEqual([403, 200]);
  expect(await call("POST /subjects/s/versions", avro(a), { origin: "http://other.example" })).toBe(403);
  expect(await call("POST /subjects/s/versions", { schema: " ".repeat(2 ** 21) })).toBe(413);
  expect(await call("GET /subjects/%E0/versions")).toBe(400);
  expect(await call("GET /subjects")).toEqual([]);
});

test("a listener's logins and the ACLs on _schemas hold for the registry", async () => {
  const { call } = await start({
    settings: {
      listeners: "SASL_PLAINTEXT://127.0.0.1:0",
      "listener.name.sasl_plaintext.plain.sasl.jaas.config": 'M required user_guest="one";',
      "listener.name.sasl_plaintext.scram-sha-512.sasl.jaas.config": 'M required user_admin="t:wo";',
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:admin",
    },
  });
  const as = (login) => call("POST /subjects/s/versions", avro(a), { authorization: `Basic ${btoa(login)}` });
  expect([
    await call("GET /subjects"),
    await as("admin:one"),
    await as("guest:one"),
    await as("admin:t:wo"),
  ]).toEqual([401, 401, 403, { id: 1 }]);
});
