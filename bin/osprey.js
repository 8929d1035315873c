#!/usr/bin/env node
import { existsSync } from "node:fs";

const cli = new URL("../dist/cli.js", import.meta.url);

// Only a fresh clone lacks the build. Its output goes to standard error, as commands print results.
if (!existsSync(cli)) {
  const { execSync } = await import("node:child_process");
  execSync("npm run build", { cwd: new URL("..", import.meta.url), stdio: ["ignore", 2, 2] });
}
await import(cli.href);
