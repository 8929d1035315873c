import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Kafka, logLevel } from "kafkajs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { startBackground } from "../support/background";
import { freePort } from "../support/network";
import { ensureBuilt, OSPREY_BIN, osprey, signIn, startOsprey } from "../support/osprey";

async function start(args, env) {
  await ensureBuilt();
  const child = startBackground(process.execPath, [OSPREY_BIN, ...args], { DATABASE_URL: "", ...env });
  onTestFinished(() => child.kill());
  await child.waitForOutput("is ready");
  return child;
}

async function adminOf(port) {
  const admin = new Kafka({ brokers: [`127.0.0.1:${port}`], logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  onTestFinished(() => admin.disconnect());
  return admin;
}

test("the first start prints a random password once, and reset-password replaces it", async () => {
  const dataDir = join(await temporaryFolder(), "data");
  const flags = ["--data-dir", dataDir, "--port", "0", "--broker-port", "0", "--no-pages"];
  const file = join(dataDir, "admin-password");

  const first = await start(flags);
  const password = readFileSync(file, "utf8").trim();
  expect(first.output()).toContain(`with the password ${password}`);
  for (const name of ["", "admin-password", "secret-key", "osprey.db"]) {
    expect(statSync(join(dataDir, name)).mode & 0o077, name).toBe(0);
  }
  expect(await first.kill("SIGINT")).toBe(0);

  const second = await start(flags);
  const [url] = /http:\S+/.exec(second.output());
  expect(second.output()).not.toContain(password);
  const cookie = (await signIn(url, password)).headers.get("set-cookie").split(";")[0];
  const session = () => fetch(`${url}/api/v1/auth/session`, { headers: { cookie } });
  expect(await (await session()).json()).toMatchObject({ name: "admin", passwordIsGenerated: true });

  const { stdout: replacement } = await osprey(["admin", "reset-password", "--data-dir", dataDir]);
  expect((await session()).status).toBe(401);
  expect((await signIn(url, password)).status).toBe(401);
  const changed = await fetch(`${url}/api/v1/auth/password`, {
    method: "POST",
    headers: {
      cookie: (await signIn(url, replacement)).headers.get("set-cookie"),
      "content-type": "application/json",
    },
    body: JSON.stringify({ currentPassword: replacement, newPassword: "one of my own" }),
  });
  expect(changed.status).toBe(200);
  expect(existsSync(file)).toBe(false);
  expect((await signIn(url, "one of my own")).status).toBe(200);
  expect(await second.kill("SIGTERM")).toBe(0);
});

test("osprey broker takes a server.properties, --set and declared topics, and --ephemeral keeps nothing", async () => {
  const [folder, temporary, port] = [await temporaryFolder(), await temporaryFolder(), await freePort()];
  const properties = [
    "process.roles=broker,controller",
    "node.id=1",
    "controller.quorum.bootstrap.servers=localhost:9093",
    `listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://:9093`,
    "controller.listener.names=CONTROLLER",
    "num.network.threads=3",
    "num.partitions=2",
    "log.retention.hours=168",
  ];
  writeFileSync(join(folder, "server.properties"), properties.join("\n"));
  const yaml = "broker-config: server.properties\ntopics:\n  - plain\n  - { name: wide, partitions: 7 }";
  writeFileSync(join(folder, "osprey.yaml"), yaml);

  const flags = ["--ephemeral", "--config", join(folder, "osprey.yaml"), "--set", "num.partitions=4"];
  const broker = await start(["broker", ...flags], { TMPDIR: temporary });
  const { topics } = await (await adminOf(port)).fetchTopicMetadata({ topics: ["plain", "wide"] });

  expect(Object.fromEntries(topics.map(({ name, partitions }) => [name, partitions.length]))).toEqual({
    plain: 4,
    wide: 7,
  });
  expect(readdirSync(temporary)).toHaveLength(1);
  expect(await broker.kill("SIGTERM")).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
});

test("an unreachable cluster gets one line, and the rest starts", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const server = await start(["--ephemeral", "--port", "0", "--no-pages", "--cluster", `prod=${address}`]);

  const lines = server.output().split("\n");
  expect(lines.filter((line) => line.includes(address))).toEqual([
    expect.stringContaining("prod is not answering"),
  ]);
  expect(await server.kill("SIGTERM")).toBe(0);
});

describe("beside a running Osprey", () => {
  let running;
  beforeAll(async () => {
    running = await startOsprey({ pages: false });
  });
  afterAll(() => running.stop());

  const elsewhere = ["--ephemeral", "--no-pages", "--port", "0", "--broker-port", "0"];
  const portOf = (address) => address.split(":").at(-1);

  test.each([
    ["a port in use", () => [...elsewhere, "--port", portOf(running.url)], /in use.*--port/],
    [
      "a broker port in use",
      () => [...elsewhere, "--broker-port", portOf(running.bootstrapServers)],
      /in use.*--broker-port/,
    ],
    ["a locked folder", () => ["--data-dir", running.dataDir], /Another Osprey.*--data-dir/],
    ["a locked broker folder", () => ["broker", "--data-dir", running.dataDir], /Another Osprey/],
    [
      "an unwritable folder",
      () => ["--data-dir", join(running.dataDir, "secret-key", "x")],
      /cannot be written/,
    ],
    ["a wrong flag", () => ["--prot", "1"], /unknown option '--prot'.*--port/],
    ["a wrong command", () => ["brokr"], /no command "brokr"/],
    ["a wrong value", () => ["--port", "http"], /--port must be a whole number/],
    ["a wrong broker setting", () => [...elsewhere, "--set", "num.partitions=none"], /num\.partitions/],
    ["a wrong role", () => ["token", "create", "--role", "root"], /viewer, operator, admin/],
    ["too many brokers", () => ["broker", "--brokers", "10"], /from 1 to 9/],
  ])("%s gets one line that says what to do", async (_, args, message) => {
    const { exitCode, stdout, stderr } = await osprey(args());

    expect({ exitCode, stdout, lines: stderr.split("\n") }).toEqual({
      exitCode: 1,
      stdout: "",
      lines: [expect.stringMatching(message)],
    });
  });

  test("a database that is unreachable gets one line, without its password", async () => {
    const DATABASE_URL = `mysql://osprey:hidden@127.0.0.1:${await freePort()}/osprey`;
    const { exitCode, stderr } = await osprey(elsewhere, { DATABASE_URL });

    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/^osprey: Cannot open the database: .*ECONNREFUSED.*DATABASE_URL\.$/);
    expect(stderr).not.toContain("hidden");
  });

  test("a token works from when it is printed until it is revoked", async () => {
    const token = await running.createToken("viewer");
    const metrics = () => fetch(`${running.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    expect(await (await metrics()).text()).toContain('kafka_brokers{cluster="local"} 1');

    await osprey(["token", "revoke", token, "--data-dir", running.dataDir]);
    expect((await metrics()).status).toBe(401);
  });
});
