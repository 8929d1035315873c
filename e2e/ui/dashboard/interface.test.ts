import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";

test("a topic can be made and found by keyboard alone", async ({ app, page, kafka }) => {
  await app.open("topics");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await press("Tab", "Enter", "Tab", "Tab");
  await expect(app.button("Create topic")).toBeFocused();
  await press("Enter");
  await expect(app.field("Name")).toBeFocused();
  await press("Escape");
  await expect(app.button("Create topic")).toBeFocused();

  await press("Enter");
  await expect(app.field("Name")).toBeFocused();
  await page.keyboard.type("typed\n");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("typed");
  expect(await kafka.admin.listTopics()).toContain("typed");

  await page.goBack();
  await expect(app.field("Search topics")).toBeVisible();
  await press("/");
  await page.keyboard.type("typed");
  await expect.poll(() => app.column(page.getByRole("table"), "Topic")).toEqual(["typed"]);
});

test("the theme follows the system until one is chosen, and the choice outlasts a reload", async ({
  app,
  page,
}) => {
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(18, 19, 22)"];
  await page.emulateMedia({ colorScheme: "dark" });
  await app.open();
  await expect(page.getByRole("main")).toHaveCSS("background-color", dark);

  await app.choose("Account", "Light");
  await page.reload();

  await expect(page.getByRole("main")).toHaveCSS("background-color", light);
});

test("every page arrives with its data, and fits a phone", async ({ app, page, kafka }) => {
  const [topic, group] = [`long-${"x".repeat(200)}`, `long-${"y".repeat(200)}`];
  await kafka.createTopic(topic, 2);
  await kafka.produce(topic, 10);
  await kafka.leaveCommit(group, topic, 3);
  await app.openWhenSampled("groups", group);
  await page.setViewportSize({ width: 360, height: 740 });
  const pages = {
    "": "Total lag",
    brokers: "Leaders",
    "topics?search=long": topic,
    [`topics/${topic}`]: "Log end",
    "groups?search=long": group,
    [`groups/${group}`]: "Time to catch up",
    wall: "Total lag",
    "/alerts": "Past alerts",
    "/alerts/rules": "Severity",
    "/alerts/silences": "New silence",
    "/alerts/channels": "Delivery log",
  };

  for (const [path, words] of Object.entries(pages)) {
    await app.open(path);
    const html = async () =>
      (await (await page.request.get(page.url())).text()).replace(/<script.*?<\/script>/gs, "");
    await expect.poll(html, path).toContain(words);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
});

test("the main job takes only a keyboard: sign in, see the lag, edit a setting", async ({
  page,
  site,
  kafka,
}) => {
  await kafka.createTopic("keyed");
  await kafka.produce("keyed", 90);
  await kafka.leaveCommit("keyed-reader", "keyed", 13);
  const app = new Dashboard(page, site.osprey, site.cluster);
  async function tabTo(target) {
    await expect(target).toBeVisible();
    const focused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 80 && !(await focused()); presses++) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
    await expect(target).toHaveCSS("outline-style", "solid");
  }
  async function enter(target) {
    await tabTo(target);
    await page.keyboard.press("Enter");
  }

  await app.open("groups?search=keyed");
  await expect(app.field("User name")).toBeFocused();
  await page.keyboard.type("admin");
  await tabTo(app.field("Password"));
  await page.keyboard.type(`${site.osprey.password}\n`);
  await enter(app.link("keyed-reader"));
  await expect(app.stat("Lag")).toHaveText("77");

  await enter(app.card("Partitions").getByRole("link", { name: "keyed", exact: true }));
  await enter(page.getByRole("main").getByRole("link", { name: "Settings", exact: true }));
  await tabTo(app.field("retention.ms"));
  await page.keyboard.type("30d\n");
  await enter(app.button("Save"));

  await expect.poll(() => kafka.overrides("keyed")).toEqual({ "retention.ms": "2592000000" });
});
