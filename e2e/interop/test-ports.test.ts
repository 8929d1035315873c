import { execa } from "execa";
import { expect, test } from "vitest";
import { freePort } from "@/e2e/support/network";

const COUNT = 400;

test("test processes that run side by side never get the same port", async () => {
  const ours = await Promise.all(Array.from({ length: COUNT }, freePort));
  const script = `import("./e2e/support/network.ts").then(async ({ freePort }) =>
    console.log(JSON.stringify(await Promise.all(Array.from({ length: ${COUNT} }, freePort)))))`;
  const { stdout } = await execa(process.execPath, ["--import", "tsx", "--eval", script]);

  expect(new Set([...ours, ...JSON.parse(stdout)]).size).toBe(2 * COUNT);
});
