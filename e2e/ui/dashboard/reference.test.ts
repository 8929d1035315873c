import { expect, test } from "../support/fixtures";

test("the API reference shows a call's role and fields, and asks no other host", async ({ app, page }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await app.open("/settings/api");

  await page.getByRole("searchbox").fill("reset-offsets");
  const call = page.getByRole("group").filter({ hasText: "/groups/{group}/reset-offsets" });
  await expect(call).toContainText("operator");
  await call.getByText("POST").click();
  await expect(call).toContainText("dryRun");
  await expect(call).toContainText("replayed");
  expect([...origins]).toEqual([app.osprey.url]);
});
