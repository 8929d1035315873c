import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS } from "./e2e/support/browser";
import type { WorkerOptions } from "./e2e/ui/support/fixtures";

export default defineConfig<object, WorkerOptions>({
  testDir: "e2e/ui",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    // A zone with a half hour in it shows up any time that the server and the browser render differently.
    timezoneId: "Asia/Kolkata",
    launchOptions: LAUNCH_OPTIONS,
  },
  projects: [
    { name: "embedded", testMatch: ["cluster/*.test.ts", "dashboard/*.test.ts"] },
    {
      name: "kafka",
      testMatch: [
        "cluster/*.test.ts",
        "apache/*.test.ts",
        "mysql/*.test.ts",
        "connect/*.test.ts",
        "directories/*.test.ts",
      ],
      use: { backend: "apache" },
    },
  ],
});
