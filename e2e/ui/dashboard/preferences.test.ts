import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";

const scriptsOf = (page) => {
  const urls = new Set();
  page.on("request", (request) => request.url().endsWith(".js") && urls.add(request.url()));
  // The browser forgets a body when it leaves the page, so they are fetched again.
  const read = async (url) => (await page.request.get(url)).text();
  return async () => (await Promise.all([...urls].map(read))).join("\n");
};

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN", failingRequests: true });

  test("words, refusals and figures are Chinese, until English is chosen", async ({ page, site, kafka }) => {
    await kafka.createTopic("fapiao");
    await kafka.produce("fapiao", 12_345);
    const app = new Dashboard(page, site.osprey, site.cluster);
    const scripts = scriptsOf(page);
    await app.open("topics?search=fapiao");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    expect(await scripts()).toContain("登录 Osprey");
    expect((await scripts()).includes("Sign in to Osprey")).toBe(false);

    await app.field("用户名").fill("admin");
    await app.field("密码").fill("not the password");
    await app.button("登录").click();
    await expect(page.getByText("用户名或密码错误。")).toBeVisible();
    await app.field("密码").fill(site.osprey.password);
    await app.button("登录").click();
    await expect(app.row("fapiao")).toContainText("7 天1.2 万");

    await app.open("topics/fapiao/configs");
    await app.field("min.insync.replicas").fill("0");
    await app.field("retention.ms").fill("30天");
    await expect(page.getByText("Kafka 会拒绝此值：不能小于 1。")).toBeVisible();
    await expect(page.getByText("2,592,000,000 毫秒")).toBeVisible();

    await app.open("/settings/api");
    await expect(page.getByText("删除主题及其消息")).toBeVisible();
    await app.choose("账户", "English");
    await expect(page.getByText("Delete a topic and its records")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");

    await app.open("/sign-in");
    await expect(page).toHaveTitle("Sign in · Osprey");
    await page.getByRole("radio", { name: "简体中文" }).click();
    await expect(page).toHaveTitle("登录 · Osprey");
  });
});

test("a page carries no texts in its HTML, and loads no library before it is used", async ({ app, page }) => {
  const scripts = scriptsOf(page);
  const marks = ["cmdk-input", "recharts-wrapper", "cm-scroller", "maxEditLength", "登录 Osprey"];
  const loaded = async () => {
    const text = await scripts();
    return marks.filter((mark) => text.includes(mark));
  };

  await app.open("topics");
  expect(await (await page.request.get(page.url())).text()).not.toContain("Sign in to Osprey");
  expect(await loaded()).toEqual([]);

  await app.jump("sql\n");
  await expect.poll(loaded).toEqual(["cmdk-input", "cm-scroller"]);
});

test("times, time fields and chart axes follow the switch to UTC", async ({ app, page, kafka }) => {
  await kafka.createTopic("clocked", 1, { "retention.ms": "-1" });
  await kafka.produce("clocked", 1, { timestamp: Date.parse("2024-03-01T20:15:00Z") });
  await kafka.produce("clocked", 1, { timestamp: Date.parse("2024-03-01T23:45:00Z") });
  await app.openWhenSampled("topics", "clocked", "/messages?from=2024-03-01T20:00:00.000Z");
  const times = page.getByRole("table").locator("time");
  await expect(times).toHaveText([/Mar 2.* 01:45:00/, /Mar 2.* 05:15:00/]);
  await expect(page.getByLabel(/^From \(Asia/)).toHaveValue("2024-03-02T01:30");

  await app.jump("utc\n");
  await expect(times).toHaveText([/Mar 1.* 20:15:00.* UTC/, /Mar 1.* 23:45:00.* UTC/]);
  await expect(app.field("From (UTC)")).toHaveValue("2024-03-01T20:00");
  await app.field("From (UTC)").fill("2024-03-01T21:00");
  await app.field("From (UTC)").press("Enter");
  await expect(times).toHaveText([/23:45:00/]);

  // Six hours have a tick on each even hour of the zone. The range ends just after an odd hour of UTC.
  const to = Math.ceil(Date.now() / 7_200_000) * 7_200_000 + 4_200_000;
  const lastTick = (timeZone, time) =>
    new Date(time).toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" }).replace("00:00", "");
  await page.setViewportSize({ width: 1600, height: 900 });
  await app.open(`topics/clocked?from=${to - 6 * 3_600_000}&to=${to}`);
  const ticks = app.card("Throughput").locator(".recharts-xAxis-tick-labels");
  await expect(ticks).toContainText(lastTick("UTC", to - 600_000 - 3_600_000));
  await expect(ticks.getByText(/:00$/)).not.toHaveCount(0);
  const inUtc = await ticks.textContent();
  await app.choose("Account", "Local time");
  await expect(ticks).toContainText(lastTick("Asia/Kolkata", to - 600_000 - 1_800_000));
  await expect(ticks).not.toHaveText(inUtc);
});
