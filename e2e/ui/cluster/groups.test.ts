import { expect, test } from "../support/fixtures";

const ODD_NAMES = ["a/b", "a#b", "a%2Fb", "订单 组", "<b>{x}</b> 100%?"];

test("groups with odd names have a page, a history and a delete button that all work", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("odd");
  await kafka.produce("odd", 100);
  await Promise.all(ODD_NAMES.map((name, index) => kafka.leaveCommit(name, "odd", index + 1)));

  for (const [index, name] of ODD_NAMES.entries()) {
    const lag = String(99 - index);
    await app.open("topics/odd");
    await app.link(name).click();
    await expect(app.card("Status")).toBeVisible();
    await expect(app.stat("Lag")).toHaveText(lag);

    await page.reload();
    await app.ready();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(app.card("Lag").locator("header b")).toHaveText(lag);

    await app.button("Delete group").click();
    await app.confirm(name, "Delete group");
    await expect(page).toHaveURL(/\/groups$/);
    expect((await kafka.groups()).filter((group) => ODD_NAMES.includes(group)).sort()).toEqual(
      ODD_NAMES.slice(index + 1).sort(),
    );
  }
});

test("a group that lost messages says how many, on its page and on the overview", async ({ app, kafka }) => {
  await kafka.createTopic("trimmed", 2);
  await kafka.produce("trimmed", 100);
  await kafka.produce("trimmed", 1000, { partition: 1 });
  await kafka.leaveCommit("too-late", "trimmed", 10);
  await kafka.admin.deleteTopicRecords({ topic: "trimmed", partitions: [{ partition: 0, offset: "90" }] });

  await app.open();
  await app
    .card("Needs attention")
    .getByRole("link", { name: /too-late is losing data/ })
    .click();

  await expect(app.card("Status")).toContainText("Retention deleted 80 unread messages on 1 partition.");
  await expect(app.stat("Lag")).toHaveText("10");
  expect(await app.column(app.card("Partitions"), "Committed")).toEqual(["10", "no commit"]);
  expect(await app.column(app.card("Partitions"), "Offset lag")).toEqual(["90", "–"]);
  await expect(app.card("Lag by partition").getByRole("img").first()).toHaveAccessibleName(
    "Partition 0: lag 10. Losing data.",
  );
});

test("the list has the worst lag first, filters by status, and a group with members cannot be deleted", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("ranked");
  await kafka.produce("ranked", 50);
  await kafka.leaveCommit("ranked-a", "ranked", 40);
  await kafka.leaveCommit("ranked-b", "ranked", 5);
  const overshooting = await kafka.join("ranked-c", "ranked");
  await overshooting.consume(50);
  await overshooting.commit(0, 5000);

  await app.open("groups?search=ranked");
  await expect.poll(() => app.column(page.getByRole("table"), "Lag")).toEqual(["45", "10", "0"]);

  await app.field("Status").selectOption("ahead-of-log");
  await expect(app.link("ranked-a")).toBeHidden();
  await app.link("ranked-c").click();
  await expect(app.card("Status")).toContainText("4,950 beyond the end of the log");
  await expect(app.button("Delete group")).toBeDisabled();
  await expect(app.button("Delete group")).toHaveAccessibleDescription("Stop its members first.");

  await overshooting.commit(0, 2n ** 53n + 1n);
  await expect.poll(() => app.column(app.card("Partitions"), "Committed")).toEqual(["9,007,199,254,740,993"]);
});

test("a Streams application shows with its own topics", async ({ app, kafka }) => {
  const [input, repartition, changelog] = [
    "words",
    "counter-by-word-repartition",
    "counter-counts-changelog",
  ];
  for (const topic of [input, repartition, changelog]) await kafka.createTopic(topic);
  await kafka.leaveCommit("counter", input, 0);
  await kafka.leaveCommit("counter", repartition, 0);

  await app.openWhenSampled("groups", "counter");

  const topicsIn = (role) =>
    app.card("Application topics").getByRole("list", { name: role }).getByRole("link");
  await expect(topicsIn("Input")).toHaveText([input]);
  await expect(topicsIn("Repartition")).toHaveText([repartition]);
  await topicsIn("Changelog").click();
  await expect(app.page.getByText("belongs to the Kafka Streams application counter")).toBeVisible();
});
