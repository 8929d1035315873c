// Runs before anything is installed, so it is plain JavaScript with no dependency.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const oldest = readJson("package.json").engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  console.error(`osprey: Node ${oldest} or later is needed, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** npm writes this record of what it installed once an install has succeeded. */
const RECORD = "node_modules/.package-lock.json";
const installed = existsSync(RECORD) ? readJson(RECORD).packages : {};
const current = Object.entries(readJson("package-lock.json").packages).every(
  ([path, { version, optional, devOptional }]) =>
    path === "" || (installed[path] ? installed[path].version === version : optional && !devOptional),
);

if (!current) {
  console.log("Installing the dependencies");
  try {
    execSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", { stdio: "inherit" });
  } catch {
    // npm has said why.
    process.exit(1);
  }
}
