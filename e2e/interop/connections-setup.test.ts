import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { STORE_PASSWORD, testCertificates } from "@/e2e/support/certificates";
import { startMskMock } from "@/e2e/support/msk-mock";
import { freePort } from "@/e2e/support/network";
import { startOsprey } from "@/e2e/support/osprey";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { PATIENT } from "./lag-support";

const certificates = await testCertificates();

async function start(options) {
  const osprey = await startOsprey({ pages: false, ...options });
  onTestFinished(osprey.stop);
  return osprey;
}

async function file(name, content, folder) {
  const path = join(folder ?? (await temporaryFolder()), name);
  writeFileSync(path, content);
  return path;
}

test("MSK's token is signed with an access key, a profile, a role or the machine's credentials", async () => {
  const msk = await startMskMock("eu-west-1", {
    TYPED: "one",
    PROFILE: "two",
    ROLE: "three",
    MACHINE: "four",
  });
  onTestFinished(msk.stop);
  const sts = createServer((_, response) =>
    response.end(`<AssumeRoleResponse><AssumeRoleResult><Credentials>
      <AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>three</SecretAccessKey><SessionToken>t</SessionToken>
      <Expiration>${new Date(Date.now() + 3_600_000).toISOString()}</Expiration>
      </Credentials></AssumeRoleResult></AssumeRoleResponse>`),
  );
  await once(sts.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void sts.close());
  const profiles = await file("credentials", "[ops]\naws_access_key_id=PROFILE\naws_secret_access_key=two\n");
  const env = {
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_ENDPOINT_URL: `http://127.0.0.1:${sts.address().port}`,
    AWS_SHARED_CREDENTIALS_FILE: profiles,
    AWS_CONFIG_FILE: profiles,
    AWS_PROFILE: "",
    AWS_ACCESS_KEY_ID: "MACHINE",
    AWS_SECRET_ACCESS_KEY: "four",
  };
  const { api } = await start({ args: ["--no-broker"], env });
  const common = {
    bootstrapServers: msk.bootstrapServers,
    tls: true,
    trustStore: readFileSync(certificates.ca, "utf8"),
    mechanism: "AWS_MSK_IAM",
    awsRegion: "eu-west-1",
  };
  const attempt = (settings) => api.connections.test({ settings: { ...common, ...settings } });

  const typed = { awsAccessKeyId: "TYPED", awsSecretAccessKey: "one", awsSessionToken: "a/b+c=" };
  expect(await attempt(typed)).toMatchObject({ clusterId: "TYPED" });
  expect(await attempt({ awsProfile: "ops" })).toMatchObject({ clusterId: "PROFILE" });
  expect(await attempt({ awsRoleArn: "arn:aws:iam::1:role/ops" })).toMatchObject({ clusterId: "ROLE" });
  expect(await attempt({})).toMatchObject({ clusterId: "MACHINE" });
  expect((await attempt({ ...typed, awsSecretAccessKey: "wrong" })).failures).toMatchObject([
    { step: "sasl", detail: expect.stringContaining("Access denied") },
  ]);

  // The mock offers nothing but Metadata.
  await api.connections.create({ cluster: "msk", settings: { ...common, ...typed } });
  await expect
    .poll(() => api.connections.obstacles({ cluster: "msk" }), PATIENT)
    .toMatchObject({ createTopic: { code: "unsupported", api: "CreateTopics" } });
});

test("the dashboard says how to reach a secured embedded broker, and reaches it that way", async () => {
  const folder = await temporaryFolder();
  const plain = "org.apache.kafka.common.security.plain.PlainLoginModule required";
  const broker = `set:
  listeners: SASL_SSL://127.0.0.1:${await freePort()}
  ssl.keystore.location: ${certificates.serverJks}
  ssl.keystore.password: ${STORE_PASSWORD}
  sasl.enabled.mechanisms: PLAIN
  listener.name.sasl_ssl.plain.sasl.jaas.config: ${plain} user_admin="admin-secret";
  authorizer.class.name: org.apache.kafka.metadata.authorizer.StandardAuthorizer
  super.users: User:admin
`;
  const config = await file("osprey.yaml", broker, folder);
  const osprey = await start({ args: ["--config", config] });
  const local = { cluster: "local" };
  await expect.poll(osprey.output, PATIENT).toMatch(/TLS.*--client-config local=FILE/);

  await osprey.kill("SIGTERM");
  await file("ca.crt", readFileSync(certificates.ca), folder);
  const properties = `security.protocol=SASL_SSL
ssl.truststore.location=ca.crt
sasl.mechanism=PLAIN
sasl.jaas.config=${plain} username="admin" password="admin-secret";`;
  await file("admin.properties", properties, folder);
  await file("osprey.yaml", `${broker}client-config:\n  local: admin.properties\n`, folder);
  await osprey.start();
  await osprey.api.demo.start(local);
  await expect.poll(async () => (await osprey.api.groups.list(local)).total, PATIENT).toBeGreaterThan(0);
  expect(await osprey.api.connections.obstacles(local)).toEqual({});
  await expect(osprey.api.connections.delete(local)).rejects.toMatchObject({ code: "CLUSTER_FIXED" });
});

test("instances on one database share their clusters, unless the secret key differs", async () => {
  const DATABASE_URL = `file:${join(await temporaryFolder(), "shared.db")}`;
  const withKey = (key, args) => start({ args, env: { DATABASE_URL, OSPREY_SECRET_KEY: key } });
  const first = await withKey("one key", []);
  const second = await withKey("one key", ["--no-broker"]);
  const added = { cluster: "订单", settings: { bootstrapServers: first.bootstrapServers } };
  await first.api.connections.create(added);
  await expect(second.api.connections.create(added)).rejects.toMatchObject({ code: "CLUSTER_EXISTS" });
  await expect
    .poll(() => second.api.clusters.list({}), PATIENT)
    .toMatchObject({ items: [{ name: "订单", state: "up" }] });

  const { api } = await withKey("another key", ["--no-broker"]);
  expect((await api.connections.list({})).items).toMatchObject([{ settings: added.settings, locked: true }]);
  expect((await api.clusters.list({})).items).toEqual([]);
  await api.connections.update(added);
  expect((await api.clusters.list({})).total).toBe(1);
});
