import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import kafkajs from "kafkajs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { STORE_PASSWORD, testCertificates } from "@/e2e/support/certificates";
import { CLIENTS } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { createTopics, withAdmin } from "@/e2e/support/clients/kafkajs";
import { freePort } from "@/e2e/support/network";
import { startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { KafkaClient } from "@/lib/kafka/client";
import { securityOf } from "@/lib/kafka/security/settings";
import { PATIENT } from "./lag-support";

const PASSWORD = "s3cret-é";
const SESSION_MS = 2000;
const certificates = await testCertificates();
const store = (name) => readFileSync(certificates[name], "base64");

const ports = {};
for (const name of ["TLS", "MUTUAL", "LOGIN", "SECURE", "LOST", "ALIAS", "closed"])
  ports[name] = await freePort();
const via = (listener, settings) => ({ bootstrapServers: `127.0.0.1:${ports[listener]}`, ...settings });
const tls = { tls: true, trustStore: store("ca") };
/** A loopback address that the certificate does not name. */
const alias = { bootstrapServers: `127.0.0.2:${ports.ALIAS}`, ...tls };
const scram = via("SECURE", { ...tls, mechanism: "SCRAM-SHA-512", username: "bob", password: PASSWORD });
const plain = (username, password = "plain-secret") =>
  via("LOGIN", { mechanism: "PLAIN", username, password });

/** Issues the unsigned tokens that Kafka takes unless it is given a validator. */
let tokensIssued = 0;
const issuer = createServer(async (request, response) => {
  const isKnown = request.headers.authorization === `Basic ${btoa("osprey:client-secret")}`;
  const form = new URLSearchParams(await text(request));
  if (!isKnown || form.get("grant_type") !== "client_credentials") {
    return response.writeHead(401).end('{"error":"invalid_client"}');
  }
  tokensIssued++;
  const now = Date.now() / 1000;
  const claims = { sub: "robot", scope: form.get("scope"), iat: now - 1, exp: now + 60 };
  const parts = [{ alg: "none" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  response.end(JSON.stringify({ access_token: `${parts.join(".")}.`, expires_in: 3 }));
});
await once(issuer.listen(0, "127.0.0.1"), "listening");
const oauth = via("LOGIN", {
  mechanism: "OAUTHBEARER",
  tokenUrl: `http://127.0.0.1:${issuer.address().port}/token`,
  clientId: "osprey",
  clientSecret: "client-secret",
  scope: "kafka",
  extensions: "logicalCluster=one",
});

let kafka;
let osprey;
let api;
beforeAll(async () => {
  const modules = "org.apache.kafka.common.security";
  const listeners = ["TLS", "MUTUAL", "LOGIN", "SECURE", "LOST"];
  osprey = await startOsprey({ args: ["--no-broker"], pages: false });
  api = osprey.api;
  kafka = await startApacheKafka({
    settings: {
      listeners: listeners
        .map((name) => `${name}://127.0.0.1:${ports[name]}`)
        .concat(`ALIAS://${alias.bootstrapServers}`)
        .join(),
      "listener.security.protocol.map":
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,LOST:PLAINTEXT,TLS:SSL,ALIAS:SSL,MUTUAL:SSL,LOGIN:SASL_PLAINTEXT,SECURE:SASL_SSL",
      "ssl.keystore.location": certificates.serverJks,
      "ssl.keystore.password": STORE_PASSWORD,
      "ssl.truststore.location": certificates.caJks,
      "ssl.truststore.password": STORE_PASSWORD,
      "listener.name.mutual.ssl.client.auth": "required",
      "listener.name.login.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,OAUTHBEARER",
      "listener.name.login.plain.sasl.jaas.config": `${modules}.plain.PlainLoginModule required user_alice="plain-secret" user_guest="plain-secret";`,
      "listener.name.login.scram-sha-256.sasl.jaas.config": `${modules}.scram.ScramLoginModule required;`,
      "listener.name.login.oauthbearer.sasl.jaas.config": `${modules}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker" unsecuredValidatorRequiredScope="kafka";`,
      "listener.name.secure.sasl.enabled.mechanisms": "SCRAM-SHA-512",
      "listener.name.secure.scram-sha-512.sasl.jaas.config": `${modules}.scram.ScramLoginModule required;`,
      "connections.max.reauth.ms": String(SESSION_MS),
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS;User:alice;User:bob;User:robot;User:CN=carol,O=Osprey",
    },
    advertisedPorts: { LOST: ports.closed },
  });
  for (const mechanism of ["SCRAM-SHA-256", "SCRAM-SHA-512"]) {
    await kafka.tool(
      "configs",
      "--user",
      "bob",
      "--alter",
      "--add-config",
      `${mechanism}=[password=${PASSWORD}]`,
    );
  }
  await poll(
    () => api.connections.test({ settings: scram }),
    ({ failures }) => failures.length === 0,
    100,
  );
});
afterAll(() => Promise.all([kafka?.stop(), osprey?.stop(), issuer.close()]));

async function add(cluster, settings) {
  await api.connections.create({ cluster, settings });
  onTestFinished(() => api.connections.delete({ cluster }));
  await expect.poll(() => api.brokers.list({ cluster }), PATIENT).toMatchObject({ items: [{ state: "up" }] });
}

const mutual = (trust, key) =>
  via("MUTUAL", {
    tls: true,
    trustStore: store(trust),
    trustStorePassword: STORE_PASSWORD,
    keyStore: store(key),
    keyStorePassword: STORE_PASSWORD,
  });

test.each(
  Object.entries({
    "TLS, with PEM as text": via("TLS", { tls: true, trustStore: readFileSync(certificates.ca, "utf8") }),
    "TLS, with a JKS and no password": via("TLS", { tls: true, trustStore: store("caJks") }),
    "TLS, without the host name check": { ...alias, verifyHostName: false },
    "mutual TLS from PEM": mutual("ca", "carol"),
    "mutual TLS from JKS": mutual("caJks", "carolJks"),
    "mutual TLS from PKCS12": mutual("caPkcs12", "carolPkcs12"),
    PLAIN: plain("alice"),
    "SCRAM-SHA-256": via("LOGIN", { mechanism: "SCRAM-SHA-256", username: "bob", password: PASSWORD }),
    "SCRAM-SHA-512 over TLS": scram,
    OAUTHBEARER: oauth,
  }),
)("Apache Kafka is reached by %s", async (_, settings) => {
  expect(await api.connections.test({ settings })).toEqual({
    clusterId: kafka.clusterId,
    brokers: 1,
    failures: [],
  });
});

test.each([
  ["tcp", "refuses connections", via("closed")],
  ["tls", "expects TLS", via("TLS")],
  ["tls", "not trusted", via("TLS", { tls: true })],
  ["tls", "not trusted", { ...alias, trustStore: store("stranger"), verifyHostName: false }],
  ["tls", "for another host", alias],
  ["tls", "Check that this listener uses TLS", via("LOGIN", tls)],
  ["tls", "wants a client certificate", via("MUTUAL", tls)],
  ["tls", "wants a client certificate", mutual("ca", "stranger")],
  ["sasl", "expect a SASL login", via("LOGIN")],
  ["sasl", "expect a SASL login", via("SECURE", tls)],
  ["sasl", "takes no login", { ...scram, ...via("TLS") }],
  ["sasl", "offers SCRAM-SHA-512, not PLAIN", { ...scram, mechanism: "PLAIN" }],
  ["sasl", "invalid credentials", { ...scram, password: "wrong" }],
  ["sasl", "Invalid username or password", plain("alice", "wrong")],
  ["sasl", "401 with invalid_client", { ...oauth, clientSecret: "wrong" }],
  ["sasl", "insufficient_scope", { ...oauth, scope: "other" }],
  ["advertised", `127.0.0.1:${ports.closed} refuses`, via("LOST")],
])("a failure names its step: %s, %s", async (step, words, settings) => {
  const { failures } = await api.connections.test({ settings });
  expect(failures).toMatchObject([{ step, detail: expect.stringContaining(words) }]);
});

test("busy connections log in again as their sessions run out, and no request fails", async () => {
  const before = tokensIssued;
  const lastsThrough = async (settings) => {
    const client = KafkaClient.create({ ...settings, security: securityOf(settings) });
    onTestFinished(() => client.close());
    await client.metadata([]);
    const connection = await client.broker(0);
    const until = performance.now() + 2.2 * SESSION_MS;
    const keepAsking = async () => {
      while (performance.now() < until) await client.metadata([]);
    };
    await Promise.all([keepAsking(), keepAsking(), keepAsking()]);
    return connection.failure;
  };
  expect(await Promise.all([scram, oauth, plain("alice")].map(lastsThrough))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(tokensIssued - before).toBeGreaterThan(1);
});

test("a cluster behind TLS and SCRAM is managed, survives a restart, and gives no secret away", async () => {
  const cluster = "secure";
  await add(cluster, scram);
  await api.topics.create({ cluster, topic: "made-over-scram" });
  expect(await withAdmin(kafka, (admin) => admin.listTopics())).toContain("made-over-scram");

  const [{ settings, secrets }] = (await api.connections.list({})).items;
  expect(secrets).toEqual(["trustStore", "password"]);
  const elsewhere = { cluster, settings: { ...settings, ...via("TLS") } };
  for (const call of [api.connections.update, api.connections.test]) {
    await expect(call(elsewhere)).rejects.toMatchObject({ code: "SECRETS_NEEDED" });
  }
  await api.connections.update({ cluster, settings: { ...settings, readOnly: true } });

  await osprey.kill("SIGTERM");
  const files = readdirSync(osprey.dataDir).map((name) => readFileSync(join(osprey.dataDir, name), "utf8"));
  const everything = [...files, osprey.output(), JSON.stringify(settings)].join();
  expect(everything).toContain(scram.bootstrapServers);
  for (const secret of [PASSWORD, "client-secret", "plain-secret"]) expect(everything).not.toContain(secret);

  await osprey.start();
  const topic = { cluster, topic: "made-over-scram" };
  await expect.poll(() => api.topics.get(topic), PATIENT).toMatchObject({ stale: false });
  await expect(api.topics.delete(topic)).rejects.toMatchObject({ code: "CLUSTER_READ_ONLY" });
  expect(await withAdmin(kafka, (admin) => admin.listTopics())).toContain("made-over-scram");
});

test("a principal that may only describe some names sees their lag, and is told what it may not do", async () => {
  const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
  const allow = (resourceType, operation) => ({
    principal: "User:guest",
    host: "*",
    resourceType,
    resourceName: "team.",
    resourcePatternType: ResourcePatternTypes.PREFIXED,
    operation,
    permissionType: AclPermissionTypes.ALLOW,
  });
  const acl = [
    allow(AclResourceTypes.TOPIC, AclOperationTypes.ALTER),
    allow(AclResourceTypes.GROUP, AclOperationTypes.DESCRIBE),
  ];
  await withAdmin(kafka, (admin) => admin.createAcls({ acl }));
  await createTopics(kafka, 1, "team.orders", "hidden");
  await CLIENTS.kafkajs.produce(kafka, { topic: "team.orders", lines: sampleLines("order", 50) });
  await CLIENTS.kafkajs.consume(kafka, { topic: "team.orders", group: "team.billing", count: 20 });

  const cluster = "guest";
  await add(cluster, plain("guest"));
  const about = { cluster, topic: "team.orders", group: "team.billing" };
  await expect.poll(() => api.groups.list({ cluster }), PATIENT).toMatchObject({ items: [{ lag: "30" }] });
  expect((await api.topics.list({ cluster })).items).toMatchObject([
    { name: "team.orders", messages: "50", sizeBytes: null },
  ]);
  const denied = (operation, resource) => ({ code: "denied", operation, resource });
  expect(await api.connections.obstacles(about)).toEqual({
    describeCluster: denied("Describe", "cluster"),
    alterCluster: denied("Alter", "cluster"),
    emptyTopic: denied("Delete", "topic"),
    deleteTopic: denied("Delete", "topic"),
    alterTopicConfigs: denied("AlterConfigs", "topic"),
    deleteGroup: denied("Delete", "group"),
  });
  for (const read of [api.overview.get, api.health.get, api.reassignments.list]) {
    expect(await read({ cluster })).toMatchObject({ stale: false });
  }
  await api.topics.addPartitions({ ...about, total: 2 });
  for (const call of [api.topics.delete, api.topics.configs, api.groups.delete]) {
    await expect(call(about)).rejects.toMatchObject({ code: "KAFKA_DENIED" });
  }
});
