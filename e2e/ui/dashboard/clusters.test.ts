import kafkajs from "kafkajs";
import { STORE_PASSWORD, testCertificates } from "@/e2e/support/certificates";
import { createTopics, withAdmin } from "@/e2e/support/clients/kafkajs";
import { freePort } from "@/e2e/support/network";
import { expect, test } from "../support/fixtures";

const PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";
const GUEST_MAY_GROW_ORDERS = {
  principal: "User:guest",
  host: "*",
  resourceType: kafkajs.AclResourceTypes.TOPIC,
  resourceName: "orders",
  resourcePatternType: kafkajs.ResourcePatternTypes.LITERAL,
  operation: kafkajs.AclOperationTypes.ALTER,
  permissionType: kafkajs.AclPermissionTypes.ALLOW,
};

test("a cluster is added from its client.properties, tested, restricted, edited and removed", async ({
  launch,
  page,
}) => {
  const certificates = await testCertificates();
  const address = `127.0.0.1:${await freePort()}`;
  const open = { bootstrapServers: `127.0.0.1:${await freePort()}` };
  const broker = {
    listeners: `PLAINTEXT://${open.bootstrapServers},SASL_SSL://${address}`,
    "ssl.keystore.location": certificates.server,
    "sasl.enabled.mechanisms": "PLAIN",
    "listener.name.sasl_ssl.plain.sasl.jaas.config": `${PLAIN} user_guest="guest-secret";`,
    "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "super.users": "User:ANONYMOUS",
  };
  const app = await launch({ args: Object.entries(broker).flatMap((pair) => ["--set", pair.join("=")]) });
  await createTopics(open, 1, "orders");
  await withAdmin(open, (admin) => admin.createAcls({ acl: [GUEST_MAY_GROW_ORDERS] }));
  await app.signIn();
  await app.open();
  await app.choose("Switch cluster", "Manage clusters");
  await expect(app.button("Edit local")).toBeDisabled();

  await app.button("Add a cluster").click();
  await app.field("Name").fill("prod");
  await app.button("Paste a client.properties").click();
  const pasted = page.getByLabel("client.properties");
  await pasted.fill("security.protocol=SASL_SSL\nsasl.mechanism=GSSAPI");
  await expect(app.dialog).toContainText("Osprey does not support Kerberos");
  await pasted.fill(`bootstrap.servers=${address}
security.protocol=SASL_SSL
ssl.truststore.location=/etc/kafka/ca.jks
ssl.truststore.password=${STORE_PASSWORD}
sasl.mechanism=PLAIN
sasl.jaas.config=${PLAIN} username="guest" password="mistyped";`);
  await expect(app.dialog).toContainText("Choose the file /etc/kafka/ca.jks.");
  await expect(app.button("Save")).toBeDisabled();
  await app.field("Trust store").setInputFiles(certificates.caJks);
  await app.button("Test the connection").click();
  await expect(app.dialog).toContainText("The SASL login failed.");
  await app.field("Password").fill("guest-secret");
  await app.button("Test the connection").click();
  await expect(app.dialog).toContainText("The one broker answers.");
  await app.button("Save").click();
  await expect(app.row("prod")).toContainText("Answering");

  await app.open("/clusters/prod/topics/orders");
  await app.button("Actions").click();
  const item = (name) => page.getByRole("menuitem", { name });
  for (const deletion of [item(/^Delete topic/), item(/^Delete records/)]) {
    await expect(deletion).toContainText("does not give Osprey the Delete right on this topic");
    await expect(deletion).toBeDisabled();
  }
  await expect(item(/partitions/)).toBeEnabled();

  await app.open("/clusters");
  await app.button("Edit prod").click();
  await expect(app.field("Password")).toHaveValue("");
  await app.field("Bootstrap addresses").fill("127.0.0.1:1");
  await expect(app.dialog).toContainText("Enter it again");
  await app.field("Bootstrap addresses").fill(address);
  await app.field("Read-only: refuse every change").check();
  await app.button("Save").click();
  await expect(app.row("prod")).toContainText("Read-only");
  await app.link("prod").click();
  await expect(page.getByText("Osprey may see only a part of this cluster.")).toBeVisible();
  await app.link("Topics").click();
  for (const change of [app.button("Create topic"), app.button("Edit many")]) {
    await expect(change).toBeDisabled();
    await expect(change).toHaveAttribute("title", /^prod is marked read-only/);
  }

  await app.open("/clusters");
  await app.button("Remove prod").click();
  await app.button("Remove").click();
  await expect(app.dialog).toBeHidden();
  await expect(app.row("prod")).toBeHidden();
});

test("EFAK's clusters are imported once they have their addresses", async ({ launch, site, page }) => {
  const app = await (await launch({ args: ["--no-broker"] })).signIn();
  await app.open("/");
  await expect(page.getByText("There is no cluster yet.")).toBeVisible();
  await app.button("Import from EFAK").click();
  await page.getByLabel("system-config.properties").fill(`efak.zk.cluster.alias=shop,bank
shop.zk.list=127.0.0.1:1/kafka
shop.efak.jmx.uri=service:jmx:rmi
bank.efak.sasl.enable=true
bank.efak.sasl.mechanism=GSSAPI
efak.url=jdbc:mysql://127.0.0.1/ke`);
  await app.button("Read it").click();
  const found = app.card("Found in EFAK’s file");
  await expect(found).toContainText(/bank.*Kerberos.*What stays behind.*efak\.url.*shop\.efak\.jmx\.uri/);

  await app.button("Complete shop").click();
  await expect(app.field("ZooKeeper addresses")).toHaveValue("127.0.0.1:1");
  await expect(app.button("Save")).toBeDisabled();
  await app.field("Bootstrap addresses").fill(site.bootstrapServers);
  await app.button("Save").click();
  await expect(app.row("shop")).toContainText("Answering");
  await app.button("Test shop").click();
  await expect(app.card("Test of shop")).toContainText("The one broker answers.");
});
