import { expect, test } from "../support/fixtures";

const order = (...more) =>
  JSON.stringify({ type: "record", name: "Order", fields: [{ name: "price", type: "Money" }, ...more] });
const MONEY = '{"type":"record","name":"Money","fields":[{"name":"cents","type":"long"}]}';

test.use({ failingRequests: true });

test("register, check, compare, change the compatibility and delete", async ({ app, page }) => {
  const { api } = app.osprey;
  const { registryUrl } = await api.schemas.list({ cluster: "local" });
  const registry = async (path) => (await fetch(registryUrl + path)).json();
  const [subject, path] = ["shop/订单%2F-value", encodeURIComponent("shop/订单%2F-value")];
  await api.schemas.register({ cluster: "local", subject: "shop-money", schema: MONEY });
  const editor = app.dialog.getByLabel("Schema", { exact: true });

  await app.open("schemas");
  await app.button("Register a schema").click();
  await app.field("Subject").fill(subject);
  await editor.fill(order());
  await app.button("Register").click();
  await expect(app.dialog).toContainText("The type Money is not defined");
  await app.button("Add a reference").click();
  await app.field("Imported name").fill("Money");
  await app.field("From subject").fill("shop-money");
  await app.button("Register").click();
  await expect(app.card("Refers to")).toContainText("shop-money");

  await app.button("New version").click();
  await editor.fill(order({ name: "note", type: "string" }));
  await app.button("Check compatibility").click();
  await expect(app.dialog).toContainText("Order.note is not in the data, and has no default");
  await editor.fill(order({ name: "note", type: "string", default: "<b>none</b>" }));
  await app.button("Register").click();
  await expect(app.stat("Version")).toHaveText("2");
  expect(await registry(`/subjects/${path}/versions`)).toEqual([1, 2]);
  await page.getByRole("radio", { name: "Changes" }).click();
  await expect(page.locator("ins")).toContainText(['"name": "note"', '"default": "<b>none</b>"']);

  await app.choose("Actions", "Change compatibility");
  await app.field("Compatibility").selectOption("FULL");
  await app.button("Save").click();
  await expect(app.stat("Compatibility")).toHaveText("Full");
  expect(await registry(`/config/${path}`)).toEqual({ compatibilityLevel: "FULL" });

  const { id } = await registry(`/subjects/${path}/versions/1`);
  await app.open(`schemas?id=${id}`);
  await expect(app.stat("Schema id")).toHaveText(`${id}`);
  await app.choose("Actions", "Delete version 1");
  await app.confirm(subject, "Delete version 1");
  await expect(app.row(subject)).toContainText("Full");
  expect(await registry(`/subjects/${path}/versions`)).toEqual([2]);
  expect(await registry(`/schemas/ids/${id}`)).toHaveProperty("schema");

  await app.link(subject).click();
  await app.choose("Actions", "Delete subject");
  await app.field("Delete it for good").check();
  await app.confirm(subject, "Delete subject");
  await expect(app.link("shop-money")).toBeVisible();
  await expect(app.link(subject)).toBeHidden();
  expect(await registry("/subjects?deleted=true")).not.toContain(subject);
});

test("a cluster without Kafka Connect says how to add it", async ({ app, page }) => {
  await app.open("connectors");
  await expect(page.getByText("--connect local=URL")).toBeVisible();
});
