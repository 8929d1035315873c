import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], timeoutMs: number, globalSetup: string[] = []) => ({
  extends: true as const,
  test: { name, include, testTimeout: timeoutMs, hookTimeout: timeoutMs, globalSetup },
});

const installPeers = ["e2e/support/global-setup.ts"];

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    maxWorkers: 2,
    projects: [
      project("unit", ["{broker,components,lib,scripts}/**/*.test.{ts,tsx}"], 60_000),
      project("interop", ["e2e/interop/**/*.test.ts"], 300_000, installPeers),
      project("long", ["e2e/long/**/*.test.ts"], 3_600_000, installPeers),
    ],
  },
});
