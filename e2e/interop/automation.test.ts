import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { execa } from "execa";
import { Kafka, logLevel } from "kafkajs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { isForBrowsers, OPERATIONS } from "@/lib/contract/table";
import { kebabCase } from "@/lib/contract/words";
import { freePort } from "../support/network";
import { OSPREY_BIN, startOsprey } from "../support/osprey";

let server;
let admin;
let viewerToken;

const cli = (args, { token = server.token, url = server.url, input = "" } = {}) =>
  execa(process.execPath, [OSPREY_BIN, ...args], {
    env: { OSPREY_URL: url, OSPREY_TOKEN: token },
    input,
    reject: false,
  });

async function kcat(topic, format) {
  const args = ["-b", server.bootstrapServers, "-C", "-e", "-q", "-Z", "-t", topic, "-f", format];
  return (await execa("kcat", args, { encoding: "latin1" })).stdout.split("\n");
}

const committed = async (groupId) =>
  (await admin.fetchOffsets({ groupId, topics: ["orders"] }))[0].partitions[0].offset;

beforeAll(async () => {
  server = await startOsprey({ pages: false });
  viewerToken = await server.createToken("viewer");
  const kafka = new Kafka({ brokers: [server.bootstrapServers], logLevel: logLevel.NOTHING });
  admin = kafka.admin();
  await admin.connect();
  await admin.createTopics({ topics: [{ topic: "orders", numPartitions: 1 }] });
  const lines = Array.from({ length: 10 }, (_, n) => `{"n":${n}}\n`).join("");
  await execa("kcat", ["-b", server.bootstrapServers, "-P", "-t", "orders"], { input: lines });
  for (const groupId of ["billing/eu", "rewinding"])
    await admin.setOffsets({ groupId, topic: "orders", partitions: [{ partition: 0, offset: "4" }] });
  const lags = async () => (await server.api.groups.list({ cluster: "local" })).items.map(({ lag }) => lag);
  await vi.waitFor(async () => expect(await lags()).toEqual(["6", "6"]), 30_000);
});

afterAll(async () => {
  await admin?.disconnect();
  await server?.stop();
});

describe("the CLI", () => {
  test("prints tables for people, and REST's answer for scripts", async () => {
    expect((await cli(["lag"])).stdout).toMatch(/^billing\/eu +Empty +0 +6 /m);
    expect((await cli(["lag", "billing/eu"])).stdout).toContain("Left to read: 6");
    const { items } = JSON.parse((await cli(["topics", "--json", "--search", "orders"])).stdout);
    expect(items).toMatchObject([{ name: "orders", messages: "10" }]);
  });

  test("has a command for every operation that a token can call", async () => {
    const { stdout } = await cli(["commands"]);
    const derived = OPERATIONS.filter((row) => !isForBrowsers(row) && !["lag", "sql"].includes(row.subject));
    for (const { subject, verb } of derived)
      expect(stdout).toContain(`\n${kebabCase(`${subject} ${verb}`)} `);
  });

  test("changes a setting, and leaves an audit entry", async () => {
    expect((await cli(["configs", "orders", "--set", "retention.ms=2d"])).exitCode).toBe(0);
    const { resources } = await admin.describeConfigs({
      resources: [{ type: 2, name: "orders", configNames: ["retention.ms"] }],
    });
    expect(resources[0].configEntries[0].configValue).toBe("172800000");
    expect((await cli(["audit"])).stdout).toMatch(/token:cli +topic\.\S+ +local +orders +OK/);
  });

  test("resets offsets only when told to execute", async () => {
    const reset = ["offsets", "reset", "rewinding", "--to", "shift-by", "--value", "-3"];
    expect((await cli(reset)).stderr).toContain("Nothing was changed");
    expect(await committed("rewinding")).toBe("4");
    await cli([...reset, "--execute"]);
    expect(await committed("rewinding")).toBe("1");
  });

  test("produces a message, a tombstone and lines whose bytes stay as they are", async () => {
    await cli(["topics", "create", "typed", "--partitions", "1"]);
    await cli(["produce", "typed", "hello", "--key", "k", "--header", "trace=a=b"]);
    await cli(["produce", "typed", "--tombstone", "--key", "k"]);
    const input = Buffer.from("\xef\xbb\xbfa:1:2\r\n\nb:\xff\r", "latin1");
    expect((await cli(["produce", "typed", "--key-separator", ":"], { input })).stdout).toBe("Sent 2.");
    expect(await kcat("typed", "%k|%s|%h\n")).toEqual(["k|hello|trace=a=b", "k|NULL|", "a|1:2|", "b|\xff|"]);
  });

  test("names the line that has no key, and sends none around it", async () => {
    await cli(["topics", "create", "unkeyed"]);
    const failed = await cli(["produce", "unkeyed", "--key-separator", ":"], { input: "a:1\nb\n" });
    expect(failed).toMatchObject({ exitCode: 1, stderr: 'osprey: Line 2: it has no ":".' });
    expect(await kcat("unkeyed", "%s\n")).toEqual([""]);
  });

  test("many lines go through several calls, and come back merged by time with their keys", async () => {
    await cli(["topics", "create", "many", "--partitions", "5"]);
    const lines = Array.from({ length: 120_000 }, (_, n) => `k${n % 50}→${n} ${"é".repeat(n % 30)}`);
    const separator = ["--key-separator", "→"];
    const input = `${lines.join("\n")}\n`;
    expect((await cli(["produce", "many", ...separator], { input })).stdout).toBe("Sent 120000.");

    const read = (await cli(["consume", "many", ...separator])).stdout.split("\n");
    const ofKey = (all, key) => all.filter((line) => line.startsWith(`k${key}→`));
    expect(read).toHaveLength(lines.length);
    for (let key = 0; key < 50; key++) expect(ofKey(read, key).join()).toBe(ofKey(lines, key).join());
    const whole = await cli(["consume", "many", "--json", "--limit", "60000"]);
    const messages = whole.stdout.split("\n").map((line) => JSON.parse(line));
    expect(messages.map(({ key, value }) => `${key}→${value}`).join()).toBe(read.slice(0, 60_000).join());

    const failed = await cli(["produce", "many", ...separator], { input: `${input}no key\n` });
    expect(failed.exitCode).toBe(4);
    expect(failed.stderr).toMatch(/^osprey: (\d+) were sent, up to line \1. Line 120001: it has no "→".$/);
  });

  test("consumes, queries, and copies a topic through a file", async () => {
    expect((await cli(["consume", "orders", "--from", "8"])).stdout).toBe('{"n":8}\n{"n":9}');
    expect((await cli(["consume", "orders", "--limit", "2", "--max-length", "4"])).stdout).toBe('{"n"\n{"n"');
    const sum = await cli(["sql", "SELECT sum((value->>'n')::INT) AS total FROM orders"]);
    expect(sum.stdout).toBe("total\n   45");

    const file = `${server.dataDir}/orders.jsonl`;
    await execa(process.execPath, [OSPREY_BIN, "export", "orders"], {
      env: { OSPREY_URL: server.url, OSPREY_TOKEN: server.token },
      stdout: { file },
    });
    await cli(["topics", "create", "copy", "--like", "orders"]);
    await cli(["import", "copy", "--file", file, "--execute"]);
    expect(await kcat("copy", "%s\n")).toEqual(await kcat("orders", "%s\n"));
  });

  test("keeps a name from steering the terminal", async () => {
    const groupId = "red\u001b[31m\nline";
    await admin.setOffsets({ groupId, topic: "orders", partitions: [{ partition: 0, offset: "10" }] });
    const listed = async () => (await cli(["groups"])).stdout;
    await expect.poll(listed, { timeout: 30_000 }).toContain("red\\u001b[31m\\u000aline");
  });

  test("says by its exit code what went wrong", async () => {
    const closed = `127.0.0.1:${await freePort()}`;
    const settings = JSON.stringify({ bootstrapServers: closed });
    const outcomes = await Promise.all([
      cli(["topics", "get", "absent"]),
      cli(["topics", "delete", "orders"], { token: viewerToken }),
      cli(["connections", "test", "--settings", settings]),
      cli(["topics", "--sideways"]),
      cli(["topics"], { token: "" }),
      cli(["topics"], { url: `http://${closed}` }),
      cli(["sql", "FROM orders", "--limit", "3"]),
    ]);
    expect(outcomes.map(({ exitCode }) => exitCode)).toEqual([1, 1, 1, 2, 2, 3, 4]);
    for (const { stderr } of outcomes) expect(stderr).toMatch(/^osprey: [^\n]+$/);
  });
});

describe("MCP", () => {
  async function connect(token) {
    const client = new Client({ name: "test", version: "1" });
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    await client.connect(
      new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit: { headers } }),
    );
    onTestFinished(() => client.close());
    return client;
  }

  test("tells an assistant why a group is behind", async () => {
    const client = await connect(viewerToken);
    const { content } = await client.callTool({
      name: "lag_explain",
      arguments: { cluster: "local", group: "billing/eu" },
    });
    const answer = JSON.parse(content[0].text);
    expect(answer.sentences.join(" ")).toMatch(/stopped.*Left to read: 6/is);
    expect(answer.worstPartitions).toMatchObject([{ topic: "orders", committed: "4", logEnd: "10" }]);
  });

  test("keeps to the token's role, and audits the denial and the change", async () => {
    const call = { name: "topics_create", arguments: { cluster: "local", topic: "by-assistant" } };
    const viewer = await connect(viewerToken);
    const offered = (await viewer.listTools()).tools.map(({ name }) => name);
    expect(offered).toContain("groups_get");
    expect(offered).not.toContain("topics_create");
    expect(offered).not.toContain("messages_list");
    expect((await viewer.callTool(call)).isError).toBe(true);
    expect(await admin.listTopics()).not.toContain("by-assistant");

    expect((await (await connect(server.token)).callTool(call)).isError).toBe(false);
    expect(await admin.listTopics()).toContain("by-assistant");
    const { items } = await server.api.audit.list({ search: "by-assistant" });
    expect(items.map(({ outcome }) => outcome)).toEqual(["OK", "FORBIDDEN"]);
  });

  test("refuses a caller with no token", async () => {
    await expect(connect()).rejects.toMatchObject({ code: 401 });
  });
});

test("the OpenAPI document has every operation, and real answers fit its schemas", async () => {
  const get = async (path) =>
    (
      await fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${server.token}` } })
    ).json();
  const { paths } = await get("/openapi.json");
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const names = {
    cluster: "local",
    topic: "orders",
    group: "billing%2Feu",
    broker: "0",
    partition: "0",
    offset: "0",
  };

  let checked = 0;
  for (const { method, path, parameters, gives } of OPERATIONS) {
    const described = paths[path][method.toLowerCase()];
    expect(described["x-role"], path).toBeTypeOf("string");
    const needsQuery = described.parameters?.some((field) => field.in === "query" && field.required);
    if (method !== "GET" || gives !== "json" || needsQuery || !parameters.every((name) => name in names))
      continue;
    const answer = await get(path.replace(/\{(\w+)\}/g, (_, name) => names[name]));
    if (answer.defined === false) continue;
    ajv.validate(described.responses[200].content["application/json"].schema, answer);
    expect(ajv.errors, path).toBeNull();
    checked++;
  }
  expect(checked).toBeGreaterThan(40);
});
