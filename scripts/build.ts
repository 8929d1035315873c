// Builds what is out of date. With --server it leaves out the pages and the package's types.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { whenChanged } from "./when-changed";

const everything = !process.argv.includes("--server");

async function run(command: string, ...args: string[]) {
  const { execa } = await import("execa");
  const env = { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" } as const;
  const { failed, all } = await execa(command, args, { preferLocal: true, env, all: true, reject: false });
  if (!failed) return;
  console.error(all);
  process.exit(1);
}

async function emitTypes() {
  await run("tsc", "--project", "scripts/tsconfig.types.json");
  // Under Node's module resolution, users' compilers need the extensions that our sources leave out.
  const entry = "dist/types/broker/index.d.ts";
  writeFileSync(entry, readFileSync(entry, "utf8").replace(/from "(\.[^"]+)"/g, 'from "$1.js"'));
}

await whenChanged(
  "database clients",
  ["prisma/model.prisma", "scripts/generate-clients.ts"],
  "lib/db/generated",
  async () => (await import("./generate-clients")).generateClients(),
);

const serverInputs = ["broker", "lib", "prisma/model.prisma", "scripts", "package.json"];
await whenChanged("server", serverInputs, "dist/cli.js", async () =>
  (await import("./bundle")).bundle({ removeOld: everything }),
);

if (everything) {
  await whenChanged("types", ["broker", "scripts"], "dist/types", emitTypes);
  const configs = readdirSync(".").filter((name) => /^(next|postcss)\.config\./.test(name));
  const pageInputs = ["app", "components", "lib/contract", "lib/i18n", "lib/wire/configs", ...configs];
  await whenChanged("pages", pageInputs, ".next/BUILD_ID", () => run("next", "build"));
}
