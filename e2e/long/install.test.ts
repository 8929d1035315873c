import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { LAUNCH_OPTIONS } from "@/e2e/support/browser";
import { kafkajsDriver } from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";
import { Dashboard } from "@/e2e/ui/support/dashboard";
import { temporaryFolder } from "@/lib/db/testing/test-database";

const ROOT = join(import.meta.dirname, "../..");
const [cluster, topic, group] = ["local", "orders", "billing"];
const PATIENT = { timeout: 60_000, interval: 200 };

/** What npm is given. The git URL installs what is committed. */
const SOURCES = {
  async tarball() {
    const folder = await temporaryFolder();
    await execa("npm", ["pack", "--pack-destination", folder], { cwd: ROOT });
    return join(folder, ...(await readdir(folder)));
  },
  async "git URL"() {
    const { stdout: commit } = await execa("git", ["rev-parse", "HEAD"], { cwd: ROOT });
    return `git+${pathToFileURL(ROOT)}#${commit}`;
  },
};

const PROGRAM = `
import { startBroker } from "osprey-kafka";

const broker = await startBroker({ topics: [{ name: "orders", partitions: 3 }] });
console.log((await broker.brokers()).map(({ state }) => state).join());
await broker.stop();
// @ts-expect-error: the handle is typed
broker.bootstrapServers.toFixed;
`;

/** Offers the checkout's own binaries to the two modules that would fetch theirs from GitHub, or compile for minutes. */
async function localPrebuilds() {
  const folder = await temporaryFolder();
  const env = {};
  for (const [name, runtime, binary] of [
    ["better-sqlite3", `node-v${process.versions.modules}`, "better_sqlite3.node"],
    ["zstd-napi", "napi-v8", "binding.node"],
  ]) {
    const cwd = join(ROOT, "node_modules", name);
    const { version } = JSON.parse(await readFile(join(cwd, "package.json"), "utf8"));
    const archive = join(folder, `${name}-v${version}-${runtime}-${process.platform}-${process.arch}.tar.gz`);
    await execa("tar", ["-czf", archive, `build/Release/${binary}`], { cwd });
    env[`npm_config_${name.replace("-", "_")}_local_prebuilds`] = folder;
  }
  return env;
}

async function filesUnder(folder) {
  const names = await readdir(folder, { recursive: true });
  return new Set(
    await Promise.all(names.map(async (name) => `${name} ${(await stat(join(folder, name))).mtimeMs}`)),
  );
}

/** A command to run a program under, and every address that it and its children then tried, DNS included. */
async function addressTracer() {
  const file = join(await temporaryFolder(), "calls");
  return {
    under: ["strace", "-D", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", file],
    async addresses() {
      const found = (await readFile(file, "utf8")).matchAll(/sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"/g);
      return new Set([...found].map(([, port, host]) => (port === "53" ? "DNS" : host)));
    },
  };
}

test.each(Object.keys(SOURCES))(
  "installed from a %s, it works and leaves node_modules alone",
  async (source) => {
    const project = await temporaryFolder();
    const run = execa({ cwd: project, env: { NODE_ENV: undefined } });
    await writeFile(join(project, "package.json"), '{ "private": true }');
    await run("npm", ["install", "--no-audit", "--no-fund", await SOURCES[source]()], {
      env: await localPrebuilds(),
    });
    const installed = await filesUnder(join(project, "node_modules"));

    await writeFile(join(project, "program.mjs"), PROGRAM);
    const check = "--noEmit --strict --allowJs --checkJs --module nodenext --target es2022 program.mjs";
    await run(join(ROOT, "node_modules/.bin/tsc"), check.split(" "));
    expect((await run(process.execPath, ["program.mjs"])).stdout).toBe("running");

    const bin = join(project, "node_modules/.bin/osprey");
    const { under, addresses } = await addressTracer();
    const osprey = await startOsprey({ bin, under });
    onTestFinished(osprey.stop);
    const { api, url, token } = osprey;
    await api.topics.create({ cluster, topic });
    const lines = Array.from({ length: 100 }, (_, id) => `key-${id}:${JSON.stringify({ id })}`);
    for (const compression of ["snappy", "lz4", "zstd"])
      await kafkajsDriver.produce(osprey, { topic, lines, compression });
    await kafkajsDriver.consume(osprey, { topic, group, count: 40 });
    await expect.poll(() => api.groups.get({ cluster, group }), PATIENT).toMatchObject({ lag: "260" });

    const found = [];
    for await (const { items } of await api.messages.search({ cluster, topic, contains: "key-42" }))
      found.push(...items.map(({ offset }) => offset));
    expect(found.sort()).toEqual(["142", "242", "42"]);
    const { rows } = await api.sql.query({ cluster, sql: "SELECT count(DISTINCT key) FROM orders" });
    expect(rows).toEqual([["100"]]);
    const env = { OSPREY_URL: url, OSPREY_TOKEN: token };
    expect((await run("npx", ["--no", "osprey", "lag"], { env })).stdout).toMatch(/billing.*260/);

    const browser = await chromium.launch(LAUNCH_OPTIONS);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const [origins, errors] = [new Set(), []];
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    const app = await new Dashboard(page, osprey, cluster).signIn();
    for (const path of ["", `topics/${topic}/messages`, "sql", "/settings/api", `groups/${group}`])
      await app.open(path);
    expect(await app.stat("Lag").textContent()).toContain("260");
    expect({ origins, errors }).toEqual({ origins: new Set([url]), errors: [] });

    expect(await osprey.kill("SIGTERM")).toBe(0);
    expect(await addresses()).toEqual(new Set(["127.0.0.1"]));
    expect(await filesUnder(join(project, "node_modules"))).toEqual(installed);
  },
);
