import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { readTopic } from "@/e2e/support/clients";
import { accessEnvironment } from "@/e2e/support/clients/job";
import { createTopics, kafkajsDriver, withAdmin } from "@/e2e/support/clients/kafkajs";
import { javaProgram } from "@/e2e/support/clients/programs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { startSecuredBroker } from "@/e2e/support/secured-broker";

const cluster = "secured";

let kafka;
let api;
beforeAll(async () => {
  kafka = await startSecuredBroker("apache", { pages: false });
  ({ api } = kafka.osprey);
});
afterAll(() => kafka?.stop());

const tool = (name, args) =>
  kafkaTool(name, ["--bootstrap-server", kafka.bootstrapServers, ...args.split(" ")]);

test("the producer and consumer presets give the ACLs that kafka-acls gives", async () => {
  const any = { resourceType: 1, resourcePatternType: 1, operation: 1, permissionType: 1 };
  async function aclsOf(principal) {
    const { resources } = await withAdmin(kafka, (admin) => admin.describeAcls({ ...any, principal }));
    const lines = resources.flatMap(({ acls, ...resource }) =>
      acls.map((acl) => JSON.stringify({ ...resource, ...acl, principal: undefined })),
    );
    return lines.sort();
  }
  await tool("acls", "--add --allow-principal User:theirs --producer --topic in --transactional-id t");
  await tool("acls", "--add --allow-principal User:theirs --consumer --topic out --group g");
  const ours = { cluster, principal: "User:ours" };
  await api.acls.grant({ ...ours, preset: "producer", topics: ["in"], transactionalId: "t" });
  await api.acls.grant({ ...ours, preset: "consumer", topics: ["out"], group: "g" });

  expect(await aclsOf("User:ours")).toHaveLength(8);
  expect(await aclsOf("User:ours")).toEqual(await aclsOf("User:theirs"));
});

test("an exactly-once Streams application runs on the Streams preset alone", async () => {
  const password = "a long password";
  await createTopics(kafka, 1, "sentences", "dsl-counts");
  await kafkajsDriver.produce(kafka, { topic: "sentences", lines: ["ada:fish for fish"] });
  await api.scramUsers.create({ cluster, scramUser: "counter", password });
  const wanted = { preset: "streams", group: "words", topics: ["sentences"], outputTopics: ["dsl-counts"] };
  await api.acls.grant({ cluster, principal: "User:counter", ...wanted });

  const folder = await mkdtemp(join(tmpdir(), "osprey-streams-"));
  const environment = accessEnvironment(kafka.as("counter", password, 512), {
    "application.id": "words",
    "state.dir": folder,
    "processing.guarantee": "exactly_once_v2",
    "statestore.cache.max.bytes": "0",
  });
  const running = startBackground(...(await javaProgram("DslWordCount")), environment);
  onTestFinished(() => running.kill().then(() => rm(folder, { recursive: true, force: true })));
  const counts = () => readTopic(kafka, "dsl-counts");
  await running.waitUntil("counting", async () => (await counts()).length >= 3, 500);

  expect(await counts()).toEqual(["fish:1", "for:1", "fish:2"]);
  expect(running.output()).not.toMatch(/AuthorizationException|AUTHORIZATION_FAILED/);
});
