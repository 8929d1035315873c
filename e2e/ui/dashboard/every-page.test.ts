import { readdirSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";
import { EXAMPLES, startShowcase } from "../support/showcase";

const WIDTHS = [1440, 390];
const VIEWS = [
  { language: "en", theme: "light" },
  { language: "zh-CN", theme: "dark" },
  { language: "en", theme: "dark" },
  { language: "zh-CN", theme: "light" },
];

/** Each page in every language, theme and width, with a screenshot of each. Otherwise the pages take turns. */
const ALL_VIEWS = process.env.ALL_VIEWS === "1";

/** Read from the folders, so that a new page cannot be left out. */
const ROUTES = readdirSync("app", { recursive: true })
  .map((file) => `/${file.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith("/page.tsx"))
  .map((file) => file.replace(/\/\([^)]+\)|\/page\.tsx/g, "") || "/")
  .sort();

const addressOf = (route) =>
  route.replace(/\[(\w+)\]/g, (_, name) => {
    expect(EXAMPLES, "Give the new parameter an example").toHaveProperty(name);
    return encodeURIComponent(EXAMPLES[name]);
  });

async function seriousFindings(page) {
  // The legacy mode saves a second tab for each run, and differs only in frames, of which there are none.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

const overflow = (page) =>
  page.evaluate(() => {
    const scrollers = [document.documentElement, document.querySelector("main")];
    return Math.max(...scrollers.map((box) => box.scrollWidth - box.clientWidth));
  });

let showcase;
test.beforeAll(async () => {
  showcase = await startShowcase();
});
test.afterAll(() => showcase?.stop());

test("every page is accessible, logs no error and fits a phone", async ({ page }, info) => {
  test.setTimeout(ROUTES.length * (ALL_VIEWS ? 120_000 : 15_000));
  const { url } = showcase.osprey;
  const app = await new Dashboard(page, showcase.osprey, EXAMPLES.cluster).signIn();
  expect(ROUTES).toEqual(expect.arrayContaining(["/", "/sign-in", "/clusters/[cluster]/topics/[topic]"]));
  const problems = [];

  for (const [index, route] of ROUTES.entries()) {
    for (const view of ALL_VIEWS ? VIEWS : [VIEWS[index % VIEWS.length]]) {
      const cookies = Object.entries(view).map(([name, value]) => ({ name: `osprey-${name}`, value, url }));
      await page.context().addCookies(cookies);
      await app.open(addressOf(route));
      // A page that is missing or has crashed has no heading.
      await expect(page.locator("h1"), route).toBeVisible();
      await expect(page.locator("html")).toHaveAttribute("lang", view.language);
      await expect(page.locator("[role=progressbar]:not([aria-valuenow])"), route).toHaveCount(0);

      const checkedWidth = WIDTHS[Math.floor(index / VIEWS.length) % WIDTHS.length];
      for (const width of WIDTHS) {
        const name = `${route} ${view.language} ${view.theme} ${width}`;
        await page.setViewportSize({ width, height: 900 });
        // A chart takes a frame to follow its box.
        await expect.soft.poll(() => overflow(page), { message: name }).toBe(0);
        if (ALL_VIEWS || width === checkedWidth) {
          problems.push(...(await seriousFindings(page)).map((finding) => `${name}: ${finding}`));
        }
        if (ALL_VIEWS) await page.screenshot({ path: info.outputPath(`${name.replace(/\W+/g, "_")}.png`) });
      }
    }
  }

  expect(problems).toEqual([]);
});

test("the palette, the account menu and a dialog are accessible", async ({ page }) => {
  const app = await new Dashboard(page, showcase.osprey, EXAMPLES.cluster).signIn();
  await app.open("topics");

  await page.getByRole("button", { name: /^Account/ }).click();
  await expect(page.getByRole("menu")).toBeVisible();
  expect(await seriousFindings(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await app.jump("demo");
  await expect(page.getByRole("option", { name: EXAMPLES.group })).toBeVisible();
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole("combobox").fill("create topic");
  await page.keyboard.press("Enter");
  await expect(app.field("Replication factor")).toBeVisible();
  expect(await seriousFindings(page)).toEqual([]);

  // The check itself can fail.
  await app.dialog.evaluate((dialog) => dialog.append(document.createElement("button")));
  expect(await seriousFindings(page)).toEqual(["button-name: <button></button>"]);
});
