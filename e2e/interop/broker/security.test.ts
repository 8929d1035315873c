import kafkajs from "kafkajs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrokerUnderTest, TESTING_APACHE } from "@/e2e/support/broker-under-test";
import { STORE_PASSWORD, testCertificates } from "@/e2e/support/certificates";
import { CLIENTS, kcat, readTopic } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { createTopics, withAdmin } from "@/e2e/support/clients/kafkajs";
import { freePort } from "@/e2e/support/network";

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
const PASSWORD = "s3cret, with = signs";

const certificates = await testCertificates();
const ports = {
  TLS: await freePort(),
  MUTUAL: await freePort(),
  LOGIN: await freePort(),
  SECURE: await freePort(),
};
const tls = { caFile: certificates.ca };
const via = (listener, access) => ({ bootstrapServers: `127.0.0.1:${ports[listener]}`, ...access });
const sasl = (mechanism, user, password = PASSWORD) => ({ mechanism, user, password });

const WAYS = {
  tls: via("TLS", { tls }),
  "mutual-tls": via("MUTUAL", { tls: { ...tls, identityFile: certificates.carol } }),
  plain: via("LOGIN", { sasl: sasl("PLAIN", "alice") }),
  "scram-256": via("LOGIN", { sasl: sasl("SCRAM-SHA-256", "bob", "bobs-secret") }),
  "scram-512-tls": via("SECURE", { tls, sasl: sasl("SCRAM-SHA-512", "bob", "bobs-secret") }),
};

let broker;
beforeAll(async () => {
  const modules = "org.apache.kafka.common.security";
  const scram = `${modules}.scram.ScramLoginModule required;`;
  const addresses = (hostOf) =>
    Object.entries(ports).map(([name, port]) => `${name}://${hostOf(name)}:${port}`);
  broker = await startBrokerUnderTest({
    settings: {
      listeners: addresses(() => "127.0.0.1").join(","),
      "listener.security.protocol.map":
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,TLS:SSL,MUTUAL:SSL,LOGIN:SASL_PLAINTEXT,SECURE:SASL_SSL",
      "ssl.keystore.type": "PEM",
      "ssl.keystore.location": certificates.server,
      "listener.name.mutual.ssl.client.auth": "required",
      "listener.name.mutual.ssl.keystore.type": "PKCS12",
      "listener.name.mutual.ssl.keystore.location": certificates.serverPkcs12,
      "listener.name.mutual.ssl.keystore.password": STORE_PASSWORD,
      "listener.name.mutual.ssl.truststore.type": "PKCS12",
      "listener.name.mutual.ssl.truststore.location": certificates.caPkcs12,
      "listener.name.mutual.ssl.truststore.password": STORE_PASSWORD,
      "listener.name.login.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256",
      "listener.name.login.plain.sasl.jaas.config": `${modules}.plain.PlainLoginModule required user_alice="${PASSWORD}" user_dave="${PASSWORD}";`,
      "listener.name.login.scram-sha-256.sasl.jaas.config": scram,
      "listener.name.secure.ssl.keystore.type": "JKS",
      "listener.name.secure.ssl.keystore.location": certificates.serverJks,
      "listener.name.secure.ssl.keystore.password": STORE_PASSWORD,
      "listener.name.secure.sasl.enabled.mechanisms": "SCRAM-SHA-512",
      "listener.name.secure.scram-sha-512.sasl.jaas.config": scram,
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS",
    },
  });
  for (const mechanism of ["SCRAM-SHA-256", "SCRAM-SHA-512"]) {
    await broker.tool("configs", `--user bob --alter --add-config ${mechanism}=[password=bobs-secret]`);
  }
  const acl = ["alice", "bob", "CN=carol,O=Osprey"].flatMap((user) =>
    [AclResourceTypes.TOPIC, AclResourceTypes.GROUP].map((resourceType) => ({
      principal: `User:${user}`,
      host: "*",
      resourceType,
      resourceName: "shared.",
      resourcePatternType: ResourcePatternTypes.PREFIXED,
      operation: AclOperationTypes.ALL,
      permissionType: AclPermissionTypes.ALLOW,
    })),
  );
  await withAdmin(broker, (admin) => admin.createAcls({ acl }));
  await createTopics(broker, 1, "shared.open", "private");
});
afterAll(() => broker?.stop());

describe.each(Object.entries(CLIENTS))("%s", (name, client) => {
  // librdkafka before 2.6.1, as in Debian's kcat, repeats its SCRAM nonce, which Kafka 4 refuses.
  const ways = Object.entries(WAYS).filter(
    ([way]) => !TESTING_APACHE || name !== "kcat" || !way.startsWith("scram"),
  );

  test.each(ways)("produces and consumes over %s", async (way, access) => {
    const topic = `shared.${name}.${way}`;
    const lines = sampleLines(way, 10);
    await createTopics(access, 1, topic);

    await client.produce(access, { topic, lines });
    expect(await client.consume(access, { topic, group: topic, count: 10 })).toEqual(lines);
  });
});

describe("a client is turned away", () => {
  const listTopics = (access) => kcat(access, ["-L", "-m", "2"]);

  test.each([
    ["a wrong PLAIN password", via("LOGIN", { sasl: sasl("PLAIN", "alice", "guess") })],
    ["a wrong SCRAM password", via("LOGIN", { sasl: sasl("SCRAM-SHA-256", "bob", "guess") })],
    ["an unknown SCRAM user", via("LOGIN", { sasl: sasl("SCRAM-SHA-256", "nobody") })],
  ])("with %s", async (_, access) => {
    const produce = CLIENTS.java.produce(access, { topic: "shared.open", lines: ["a:b"] });
    await expect(produce).rejects.toThrow("SaslAuthenticationException");
  });

  test.each([
    ["a mechanism that its listener lacks", via("SECURE", { tls, sasl: sasl("PLAIN", "alice") })],
    ["no login", via("LOGIN")],
    ["no TLS", via("TLS")],
    ["no certificate", via("MUTUAL", { tls })],
    [
      "a certificate of its own making",
      via("MUTUAL", { tls: { ...tls, identityFile: certificates.stranger } }),
    ],
  ])("with %s", async (_, access) => {
    await expect(listTopics(access)).rejects.toThrow("Failed to acquire metadata");
  });
});

describe("ACLs", () => {
  test.each(["mutual-tls", "plain"])("keep a user of %s out of other topics and groups", async (way) => {
    const access = WAYS[way];
    await expect(CLIENTS.kafkajs.produce(access, { topic: "private", lines: ["a:b"] })).rejects.toThrow(
      /authoriz/i,
    );
    await expect(readTopic(access, "private")).rejects.toThrow("Topic authorization failed");
    const join = CLIENTS["franz-go"].consume(access, { topic: "shared.open", group: "private", count: 1 });
    await expect(join).rejects.toThrow("GROUP_AUTHORIZATION_FAILED");

    const visible = await withAdmin(access, (admin) => admin.listTopics());
    expect(visible).toContain("shared.open");
    expect(visible).not.toContain("private");
    expect(await readTopic(broker, "private")).toEqual([]);
  });

  test("show nothing to a user who has none", async () => {
    const dave = via("LOGIN", { sasl: sasl("PLAIN", "dave") });
    expect(await withAdmin(dave, (admin) => admin.listTopics())).toEqual([]);
  });

  test("and SCRAM users outlive kill -9", async () => {
    await broker.kill("SIGKILL");
    await broker.start();
    const visible = await withAdmin(WAYS["scram-512-tls"], (admin) => admin.listTopics());
    expect(visible).toContain("shared.open");
    expect(visible).not.toContain("private");
  });
});
