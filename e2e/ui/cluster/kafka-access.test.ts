import {
  connected,
  createTopics,
  kafkajsClient,
  kafkajsDriver,
  withAdmin,
} from "@/e2e/support/clients/kafkajs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { ask } from "@/e2e/support/raw-connection";
import { type SecuredBroker, startSecuredBroker } from "@/e2e/support/secured-broker";
import { DescribeClientQuotas } from "@/lib/wire/messages";
import { Dashboard } from "../support/dashboard";
import { test as base, expect } from "../support/fixtures";

const test = base.extend<object, { secured: SecuredBroker }>({
  secured: [
    async ({ backend }, use) => {
      const secured = await startSecuredBroker(backend);
      await use(secured);
      await secured.stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  app: async ({ page, secured }, use) => {
    await use(await new Dashboard(page, secured.osprey, secured.cluster).signIn());
  },
});

const DENIED = /Topic authorization failed/;

/** "ok", or what kafkajs said. */
const outcome = (attempt: Promise<unknown>) =>
  attempt.then(
    () => "ok",
    (error) => error.message,
  );

test("a SCRAM user logs in with both mechanisms, until the password changes or the user goes", async ({
  app,
  secured,
}) => {
  const logIn = (password, bits) => outcome(withAdmin(secured.as("dana", password, bits), async () => {}));
  const both = async (password) => [await logIn(password, 256), await logIn(password, 512)];
  const refused = Array(2).fill(expect.stringMatching(/authentication failed/i));
  await app.open("access/users");

  await app.button("Add user").click();
  await app.field("Name").fill("dana");
  await app.field("Password").fill("first, with = signs");
  await app.button("Add user").click();
  await expect(app.row("dana")).toContainText("SCRAM-SHA-512");
  expect(await both("first, with = signs")).toEqual(["ok", "ok"]);

  await app.button("Change password").click();
  await app.field("Password").fill("the second one");
  await app.button("Change password").click();
  await expect(app.toast("The password of dana is changed.")).toBeVisible();
  await expect.poll(() => both("the second one")).toEqual(["ok", "ok"]);
  expect(await both("first, with = signs")).toEqual(refused);

  await app.button("Delete user").click();
  await app.confirm("dana", "Delete user");
  await expect.poll(() => both("the second one")).toEqual(refused);
  expect(JSON.stringify(await app.osprey.api.audit.list({}))).not.toMatch(/with = signs|second one/);
});

test("presets let a client produce and consume, a denial wins, and the rights say so", async ({
  app,
  secured,
}) => {
  const password = "a long password";
  await app.osprey.api.scramUsers.create({ cluster: app.cluster, scramUser: "shop", password });
  await createTopics(secured, 1, "shop.orders", "shop.secrets");
  const shop = secured.as("shop", password);
  const produce = (topic) =>
    outcome(
      connected(kafkajsClient(shop).producer({ createPartitioner: () => () => 0 }), (producer) =>
        producer.send({ topic, messages: [{ key: "k", value: "v" }] }),
      ),
    );
  async function add(preset, fields, finish = async () => {}) {
    await app.button("Add ACLs").click();
    await app.dialog.getByText(preset, { exact: true }).click();
    for (const [label, text] of Object.entries({ Principal: "shop", ...fields }))
      await app.field(label).fill(text);
    await finish();
    await app.button("Add ACLs").click();
    await expect(app.dialog).toBeHidden();
  }
  expect(await produce("shop.orders")).toMatch(DENIED);
  await app.open("access");

  await add("Producer", { Topics: "shop.*" });
  expect(await produce("shop.orders")).toBe("ok");
  await add("Consumer", { Topics: "shop.orders", Group: "packers" });
  expect(await kafkajsDriver.consume(shop, { topic: "shop.orders", group: "packers", count: 1 })).toEqual([
    "k:v",
  ]);
  await add("Custom", { Name: "shop.secrets" }, async () => {
    await app.field("Permission").selectOption("Deny");
    await app.field("Write").check();
  });
  expect(await produce("shop.secrets")).toMatch(DENIED);

  await app.field("Principal to check").fill("shop");
  await app.button("Check").click();
  const rights = app.card("What can this principal do?");
  await expect
    .poll(() => app.column(rights, "Resource"))
    .toEqual(["Group packers", "Topic shop.orders", "Topic shop.secrets", "Topic starting with shop."]);
  expect(await app.column(rights, "Allowed")).toEqual([
    "ReadDescribe",
    "ReadWriteCreateDescribe",
    "CreateDescribe",
    "WriteCreateDescribe",
  ]);
  expect(await app.column(rights, "Denied")).toEqual(["", "", "Write", ""]);

  await app.row("Deny").getByRole("button", { name: "Remove rule" }).click();
  await app.button("Remove rule").click();
  await expect(app.toast("The rule is removed.")).toBeVisible();
  expect(await produce("shop.secrets")).toBe("ok");

  await add("Kafka Streams", {
    Principal: "tally",
    "Input topics": "shop.orders",
    "Application id": "tally",
  });
  const any = { resourceType: 1, resourcePatternType: 1, operation: 1, permissionType: 1 };
  const { resources } = await withAdmin(secured, (admin) =>
    admin.describeAcls({ ...any, principal: "User:tally" }),
  );
  expect(resources.map(({ resourceName }) => resourceName).sort()).toEqual([
    "shop.orders",
    "tally",
    "tally-",
    "tally-",
  ]);
});

test("a quota is added, changed in one limit, and removed", async ({ app, secured, backend }) => {
  // kafkajs knows no quotas, and the tests of the embedded broker run without Java.
  async function limits() {
    if (backend === "apache") {
      const args = [
        "--bootstrap-server",
        secured.bootstrapServers,
        "--describe",
        "--user",
        "bulk",
        "--client-defaults",
      ];
      const printed = await kafkaTool("configs", args);
      return Object.fromEntries(
        [...printed.matchAll(/(\w+)=([\d.E]+)/g)].map(([, key, value]) => [key, Number(value)]),
      );
    }
    const { entries } = await ask(secured.port, DescribeClientQuotas, { components: [], strict: false });
    return Object.fromEntries(entries.flatMap(({ values }) => values.map(({ key, value }) => [key, value])));
  }
  await app.open("access/quotas");

  await app.button("Add quota").click();
  await app.field("Applies to").selectOption("A user with a client id");
  await app.field("User").fill("bulk");
  await app.field("Each client id by default").check();
  await app.field("Produce rate").fill("10 MiB/s");
  await app.field("Request time").fill("50%");
  await app.button("Save").click();
  await expect(app.row("User bulk · Each client id by default")).toContainText("10 MiB/s");
  expect(await limits()).toEqual({ producer_byte_rate: 10 * 2 ** 20, request_percentage: 50 });

  await app.button("Edit quota").click();
  await app.field("Request time").fill("");
  await app.field("Fetch rate").fill("2 MB");
  await app.button("Save").click();
  await expect(app.dialog).toBeHidden();
  expect(await limits()).toEqual({ producer_byte_rate: 10 * 2 ** 20, consumer_byte_rate: 2_000_000 });

  await app.button("Remove quota").click();
  await app.button("Remove quota").click();
  await expect(app.page.getByText("There are no quotas.")).toBeVisible();
  expect(await limits()).toEqual({});
});
