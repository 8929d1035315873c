import { stringify } from "dot-properties";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inUse } from "./cluster-settings";
import { isRefusal } from "./errors";
import { importClientProperties } from "./import-client";
import { importEfak } from "./import-efak";

const SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required";
const CLIENT = `# Production
bootstrap.servers=a:9093,b:9093
security.protocol=SASL_SSL
sasl.mechanism=SCRAM-SHA-512
sasl.jaas.config=${SCRAM} \\
    username="bob" \\
    password="a=b; c";
ssl.truststore.location=/etc/kafka/ca.jks
ssl.truststore.password=changeit
acks=all
`;
const EFAK = `efak.zk.cluster.alias=a, b,c,d
a.zk.list=z1:2181,z2:2181/kafka
a.efak.sasl.enable=true
a.efak.sasl.protocol=SASL_PLAINTEXT
a.efak.sasl.mechanism=SCRAM-SHA-256
a.efak.sasl.jaas.config=${SCRAM} username="kafka" password="secret";
a.efak.jmx.uri=service:jmx:rmi
b.efak.sasl.enable=false
b.efak.sasl.mechanism=PLAIN
b.efak.blacklist.topics=
c.efak.ssl.enable=true
c.efak.ssl.keystore.location=/c.jks
c.efak.ssl.keystore.password=keys
d.efak.sasl.enable=true
d.efak.sasl.mechanism=GSSAPI
e.zk.list=z3:2181
efak.password=database
`;

const settingsOf = (text) => inUse(importClientProperties(text).settings);

describe.each([
  ["as typed", (text) => text],
  ["on Windows", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  [
    "indented, with spaces and capitals",
    (text) => text.replace(/^([\w.]+)=/gm, (_, key) => `  ${key.toUpperCase()} = `),
  ],
])("saved %s", (_, save) => {
  test("a client.properties fills in the form", () => {
    expect(importClientProperties(save(CLIENT))).toMatchObject({
      settings: {
        bootstrapServers: "a:9093,b:9093",
        tls: true,
        verifyHostName: true,
        mechanism: "SCRAM-SHA-512",
        username: "bob",
        password: "a=b; c",
        trustStorePassword: "changeit",
      },
      files: { trustStore: ["/etc/kafka/ca.jks"], keyStore: [] },
      unused: [expect.stringMatching(/acks/i)],
    });
  });

  test.each([EFAK, EFAK.replaceAll("efak.", "kafka.eagle.")])("EFAK's clusters are found (%#)", (text) => {
    const { clusters, left } = importEfak(save(text));
    const a = { tls: false, username: "kafka", password: "secret", zookeeper: "z1:2181,z2:2181" };
    expect(clusters).toMatchObject([
      { name: "a", imported: { settings: { ...a, bootstrapServers: "", mechanism: "SCRAM-SHA-256" } } },
      { name: "b", imported: { settings: { tls: false, mechanism: "NONE" } } },
      {
        name: "c",
        imported: { settings: { tls: true, keyStorePassword: "keys" }, files: { keyStore: ["/c.jks"] } },
      },
      { name: "d", problem: expect.objectContaining({ code: "KERBEROS" }) },
    ]);
    expect(left.map(({ subject, keys }) => `${subject} ${keys}`.toLowerCase())).toEqual([
      "database efak.password",
      "jmx a.efak.jmx.uri",
      "unlisted e.zk.list",
      "other b.efak.sasl.mechanism",
    ]);
  });
});

test.each([
  [
    "sasl.mechanisms=PLAIN\nsasl.username=key\nsasl.password=p",
    { mechanism: "PLAIN", username: "key", password: "p" },
  ],
  [
    "sasl.mechanism=OAUTHBEARER\nsasl.oauthbearer.token.endpoint.url=https://id/token\nsasl.jaas.config=M required clientId='c' clientSecret='s' scope=k extension_pool='p1';",
    { tokenUrl: "https://id/token", clientId: "c", clientSecret: "s", scope: "k", extensions: "pool=p1" },
  ],
  ['sasl.mechanism=AWS_MSK_IAM\nsasl.jaas.config=M required awsProfileName="ops";', { awsProfile: "ops" }],
  [
    "sasl.mechanism=OAUTHBEARER\nsasl.login.callback.handler.class=software.amazon.msk.auth.iam.Handler",
    { mechanism: "AWS_MSK_IAM" },
  ],
  ["sasl.mechanism=PLAIN\nssl.endpoint.identification.algorithm=", { verifyHostName: false }],
])("other providers' settings are understood (%#)", (lines, expected) => {
  expect(settingsOf(`security.protocol=sasl_ssl\n${lines}`)).toMatchObject(expected);
});

test.each([
  [CLIENT.replace("SCRAM-SHA-512", "GSSAPI"), "Kerberos"],
  [CLIENT.replace(/sasl.mechanism.*/, ""), "sasl.mechanism is missing"],
  [CLIENT.replace(/security.protocol.*/, ""), "security.protocol is missing"],
  [CLIENT.replaceAll("\\", ""), "on one line"],
  [CLIENT.replace('"bob"', "“bob”"), "straight quotes"],
  [CLIENT.replace("a:9093,b:9093", '"a:9093"'), "quotes off bootstrap.servers"],
  [[...CLIENT].join("\0"), "UTF-8"],
  [EFAK, "Is it a client.properties?"],
])("what cannot work is refused by its cause (%#)", (text, words) => {
  expect(() => importClientProperties(text)).toThrow(words);
});

test("any password survives the two layers of quoting", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: fc.constantFrom(..."a \"'\\=;#é密") }), (password) => {
      const jaas = `${SCRAM} password="${password.replace(/["\\]/g, "\\$&")}" username="bob";`;
      const text = CLIENT + stringify({ "sasl.jaas.config": jaas });
      expect(settingsOf(text)).toMatchObject({ username: "bob", password });
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("a damaged file is read or refused, and never crashes", () => {
  const put = fc.constantFrom("", "\n", "\\", "\\u12", '"', "=", ",");
  fc.assert(
    fc.property(fc.nat(EFAK.length), fc.nat(20), put, (at, length, inserted) => {
      for (const [text, read] of [
        [CLIENT, importClientProperties],
        [EFAK, importEfak],
      ]) {
        try {
          read(text.slice(0, at) + inserted + text.slice(at + length));
        } catch (error) {
          expect(isRefusal(error), String(error)).toBe(true);
        }
      }
    }),
    { seed: 6, numRuns: 500 },
  );
});
