import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type ApacheKafka, startApacheKafka } from "@/e2e/support/apache-kafka";
import { pythonProgram } from "@/e2e/support/clients/programs";
import { freePort } from "@/e2e/support/network";
import { OSPREY_BIN, type Osprey, startOsprey } from "@/e2e/support/osprey";

let apache: ApacheKafka;
let osprey: Osprey;
let registryUrl: string;

beforeAll(async () => {
  apache = await startApacheKafka();
  const port = await freePort();
  registryUrl = `http://127.0.0.1:${port}`;
  osprey = await startOsprey({
    pages: false,
    args: [
      ...["--set", `osprey.registry.port=${port}`, "--cluster", `apache=${apache.bootstrapServers}`],
      ...["--schema-registry", `apache=${registryUrl}`],
    ],
  });
});
afterAll(() => Promise.all([osprey?.stop(), apache?.stop()]));

/** As Osprey shows what serializers.py writes. */
const SHOWN = {
  avro: '{"id":9007199254740993,"price":{"amount":-12.50},"at":"2024-05-06T07:08:09.123456Z","note":"订单"}',
  protobuf:
    '{"order_id":18446744073709551615,"prices":{"tea":{"cents":-9007199254740993}},"at":"2024-05-06T07:08:09Z","note":""}',
  json: '{"id":9007199254740993}',
};

/** Its next version comes as text, so Python can read only with the descriptor that the registry makes of it. */
async function addProtobufVersion(cluster: string, subject: string) {
  const { schema, references, type } = await osprey.api.schemas.get({ cluster, subject });
  expect(schema).toContain("map<string, .shop.Money> prices = 2;");
  const register = (text) =>
    osprey.api.schemas.register({ cluster, subject, type, references, schema: text });
  expect(await register(`// The same.\n${schema.replaceAll(".shop.", "")}`)).toMatchObject({
    version: 1,
    isNew: false,
  });
  const next = schema.replace(
    "optional string note = 4;",
    "$& oneof payer { string card = 5; bytes token = 6; }",
  );
  expect(await register(next)).toMatchObject({ version: 2, isNew: true });
}

test.each(["local", "apache"])(
  "Confluent's serializers and Osprey read each other on %s",
  async (cluster) => {
    const { bootstrapServers } = cluster === "local" ? osprey : apache;
    const python = async (verb) =>
      execa(...(await pythonProgram("serializers.py", verb, bootstrapServers, registryUrl, cluster)));
    await python("write");
    await addProtobufVersion(cluster, `${cluster}-protobuf-value`);

    for (const [kind, value] of Object.entries(SHOWN)) {
      const where = { cluster, topic: `${cluster}-${kind}` };
      const values = async () =>
        (await osprey.api.messages.list({ ...where, from: "earliest" })).items.map((one) => one.value);
      await expect.poll(values, { timeout: 60_000 }).toHaveLength(1);
      expect(await values()).toEqual([value]);
      const valueSchema = kind === "protobuf" ? { message: "shop.Order" } : {};
      await osprey.api.transfers.produce({
        ...where,
        partition: 0,
        value,
        valueFormat: "schema",
        valueSchema,
      });
    }
    expect((await python("read")).stdout.split("\n")).toEqual([
      '{"id": 9007199254740993, "price": {"amount": "-12.50"}, "at": "2024-05-06 07:08:09.123456+00:00", "note": "\\u8ba2\\u5355"}',
      '{"orderId": "18446744073709551615", "prices": {"tea": {"cents": "-9007199254740993"}}, "at": "2024-05-06T07:08:09Z", "note": ""}',
      '{"id": 9007199254740993}',
    ]);
  },
);

test("while the registry is down, consume fails where it would print bytes", async () => {
  const [cluster, topic] = ["outage", "apache-avro"];
  const settings = {
    bootstrapServers: apache.bootstrapServers,
    schemaRegistryUrl: `http://127.0.0.1:${await freePort()}`,
  };
  await osprey.api.connections.create({ cluster, settings });
  const problem = async () =>
    (await osprey.api.messages.list({ cluster, topic })).items[0].valueInfo.problem.code;
  await expect.poll(problem, { timeout: 60_000 }).toBe("registry-failed");

  const env = { OSPREY_URL: osprey.url, OSPREY_TOKEN: osprey.token };
  for (const flags of [[], ["--follow", "--from", "earliest"]]) {
    const args = [OSPREY_BIN, "consume", topic, "--cluster", cluster, ...flags];
    const outcome = await execa(process.execPath, args, { env, reject: false });
    expect(outcome).toMatchObject({
      exitCode: 3,
      stdout: "",
      stderr: expect.stringContaining("Schema Registry"),
    });
  }
});

test("a registry's password is kept secret and follows no new address, and a test names the registry", async () => {
  const { connections, schemas } = osprey.api;
  const closed = `http://127.0.0.1:${await freePort()}`;
  const open = { bootstrapServers: apache.bootstrapServers, schemaRegistryUrl: `${closed},${registryUrl}` };
  await connections.create({ cluster: "saved", settings: { ...open, schemaRegistryPassword: "a token" } });
  expect(JSON.stringify(await connections.list({}))).not.toContain("a token");
  expect((await schemas.list({ cluster: "saved" })).defaultCompatibility).toBe("BACKWARD");

  const settings = { ...open, schemaRegistryUrl: closed };
  await expect(connections.update({ cluster: "saved", settings })).rejects.toMatchObject({
    code: "SECRETS_NEEDED",
  });
  expect((await connections.test({ settings })).failures).toMatchObject([
    { step: "schemaRegistry", address: closed },
  ]);
});
