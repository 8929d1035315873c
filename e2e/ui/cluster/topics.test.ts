import { expect, test } from "../support/fixtures";

test("create a topic, add partitions, empty it and delete it", async ({ app, page, kafka }) => {
  await app.open("topics");
  await app.button("Create topic").click();
  await app.field("Name").fill("no spaces");
  await expect(app.field("Name")).toHaveAccessibleDescription(/letters, digits/);
  await app.field("Name").fill("shipments");
  await app.field("Partitions").fill("2");
  await app.field("Retention").fill("12h");
  await app.button("Create topic").click();
  await expect(app.stat("Partitions")).toHaveText("2");
  expect(await kafka.overrides("shipments")).toEqual({ "retention.ms": "43200000" });

  await app.choose("Actions", "Add partitions");
  await expect(app.dialog).toContainText("Keys will move.");
  await app.field("New total").fill("5");
  await app.button("Add partitions").click();
  await expect(app.stat("Partitions")).toHaveText("5");
  const offsets = () => kafka.admin.fetchTopicOffsets("shipments");
  expect(await offsets()).toHaveLength(5);

  await kafka.produce("shipments", 25, { partition: 1 });
  await expect(app.stat("Messages")).toHaveText("25");
  await app.choose("Actions", "Empty topic");
  await expect(app.dialog).toContainText("25 messages will go for good.");
  await app.confirm("shipments", "Empty topic");
  await expect(app.stat("Messages")).toHaveText("0");
  expect(await offsets()).toContainEqual(expect.objectContaining({ partition: 1, low: "25", high: "25" }));

  await app.choose("Actions", "Delete topic");
  await app.confirm("shipments", "Delete topic");
  await expect(page).toHaveURL(/\/topics$/);
  await expect(app.link("shipments")).toBeHidden();

  await app.open("topics/shipments");
  await expect(page.getByText("There is no topic named shipments.")).toBeVisible();
  expect(await kafka.admin.listTopics()).not.toContain("shipments");
});

test("search, sort and page live in the address, and internal topics are hidden", async ({
  app,
  page,
  kafka,
}) => {
  const names = Array.from({ length: 53 }, (_, index) => `paged-${String(index).padStart(2, "0")}`);
  await kafka.admin.createTopics({ topics: names.map((topic) => ({ topic })), waitForLeaders: false });
  await kafka.createTopic("paged-wide", 3);
  await kafka.leaveCommit("paged-reader", "paged-wide", 0);
  await app.open("topics");
  const shown = () => app.column(page.getByRole("table"), "Topic");

  await app.field("Search topics").fill("PAGED");
  await expect(page.getByText("1–50 of 54")).toBeVisible();
  await app.button("Next page").click();
  await expect.poll(shown).toEqual(["paged-50", "paged-51", "paged-52", "paged-wide"]);

  await app.button("Partitions").click();
  await expect(page).toHaveURL(/\?search=PAGED&sort=-partitions$/);
  await page.reload();
  expect((await shown())[0]).toBe("paged-wide");

  await app.ready();
  await app.field("Search topics").fill("consumer_offsets");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByLabel("Show internal").check();
  await expect(app.link("__consumer_offsets")).toBeVisible();
});

test("Orders and orders are two topics", async ({ app, kafka }) => {
  for (const [topic, count] of [
    ["Orders", 3],
    ["orders", 8],
  ]) {
    await kafka.createTopic(topic);
    await kafka.produce(topic, count);
  }

  await app.open("topics?search=orders");
  await app.link("orders").click();
  await expect(app.stat("Messages")).toHaveText("8");

  await app.open("topics/Orders");
  await expect(app.stat("Messages")).toHaveText("3");
  await app.link("Settings").click();
  await app.field("max.message.bytes").fill("2 MiB");
  await app.button("Review and save").click();
  await app.button("Save").click();
  await expect.poll(() => kafka.overrides("Orders")).toEqual({ "max.message.bytes": "2097152" });
  expect(await kafka.overrides("orders")).toEqual({});
});

test("the page of a topic that is not there yet fills in once it is", async ({ app, page, kafka }) => {
  await app.open("topics/awaited");
  await expect(page.getByText("There is no topic named awaited.")).toBeVisible();

  await kafka.createTopic("awaited", 4);

  await expect(app.stat("Partitions")).toHaveText("4");
});
