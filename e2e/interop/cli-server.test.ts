import { get } from "node:http";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, expect, test } from "vitest";
import { contract } from "@/lib/contract";
import { apiClient, signIn, startOsprey } from "../support/osprey";

const OPERATIONS = Object.values(contract)
  .flatMap((subject) => Object.values(subject))
  .map(({ "~orpc": { route, meta } }) => ({
    ...meta,
    method: route.method,
    path: route.path.replace(/\{\w+\}/g, "x"),
  }));

let server;
beforeAll(async () => {
  server = await startOsprey({ pages: false });
});
afterAll(() => server.stop());

const call = (method, path, headers = {}, body = undefined) =>
  fetch(`${server.url}/api/v1${path}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body,
  });
const bearer = (token) => ({ authorization: `Bearer ${token}` });

function auditLog() {
  const database = new Sqlite(join(server.dataDir, "osprey.db"), { readonly: true });
  const entries = database.prepare("SELECT * FROM AuditEntry ORDER BY id").all();
  database.close();
  return entries;
}

test("nothing but sign-in and /healthz answers a stranger", async () => {
  const open = [];
  for (const { method, path } of OPERATIONS) {
    if ((await call(method, path, bearer("made-up"))).status !== 401) open.push(path);
  }

  expect(open).toEqual(["/auth/sign-in", "/auth/methods", "/auth/oidc/start", "/auth/oidc/finish"]);
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
});

test("every operation refuses a role that is too low, and the denial is audited", async () => {
  const below = { operator: await server.createToken("viewer"), admin: await server.createToken("operator") };
  const guarded = OPERATIONS.filter(({ role }) => role in below);
  expect(guarded.length).toBeGreaterThan(10);

  for (const { method, path, role, audit } of guarded) {
    const response = await call(method, path, bearer(below[role]));
    expect(await response.json(), path).toMatchObject({ status: 403, code: "FORBIDDEN", data: { role } });
    expect(auditLog().at(-1), path).toMatchObject({
      outcome: "FORBIDDEN",
      ...(audit && { action: audit.action }),
    });
  }
});

test("a change is audited with its outcome, and without secrets", async () => {
  const settings = { type: "slack", url: "http://127.0.0.1:1/hidden" };
  const { id } = await server.api.alertChannels.create({ name: "chat", settings });
  await server.api.alertChannels.delete({ channel: id });
  await expect(server.api.alertChannels.delete({ channel: id })).rejects.toMatchObject({ status: 404 });
  await signIn(server.url, "hidden guess");

  expect(auditLog().slice(-4)).toMatchObject([
    { actor: "token:cli", action: "channel.create", outcome: "OK", address: "127.0.0.1" },
    { action: "channel.delete", name: id, outcome: "OK" },
    { action: "channel.delete", outcome: "CHANNEL_NOT_FOUND" },
    { action: "auth.sign-in", details: '{"username":"admin"}', outcome: "WRONG_CREDENTIALS" },
  ]);
  expect(JSON.stringify(auditLog())).not.toContain("hidden");
});

test("a session's cookie is guarded, works from this site only, and ends at sign-out", async () => {
  const setCookie = (await signIn(server.url, server.password)).headers.get("set-cookie");
  expect(setCookie).toMatch(/HttpOnly.*SameSite=Lax/);
  const cookie = setCookie.split(";")[0];

  const foreign = apiClient(server.url, { cookie, origin: "http://127.0.0.1:1" });
  await expect(foreign.auth.signOut({})).rejects.toMatchObject({ code: "CROSS_SITE" });
  const rebound = await new Promise((resolve) =>
    get(server.url, { headers: { cookie, host: "other.example" } }, resolve),
  );
  expect(rebound.resume().statusCode).toBe(403);

  const own = apiClient(server.url, { cookie, origin: server.url });
  await own.auth.signOut({});
  await expect(own.auth.session({})).rejects.toMatchObject({ code: "UNAUTHORIZED" });
});

test.each([
  ["GET", "/clusters/local/topics?pageSize=many", undefined, 400, /^pageSize: /],
  ["GET", "/clusters/local/history?from=2&to=1", undefined, 400, /^from: must be before/],
  ["GET", "/clusters/other/history", undefined, 404, /no cluster named other/],
  ["GET", "/nothing", undefined, 404, /no such operation/],
  ["POST", "/alert-rules", "{", 400, /JSON/],
  ["POST", "/alert-rules", '{"name":"a","type":"lag"}', 400, /^threshold: is needed, in records/],
  ["POST", "/alert-rules", JSON.stringify("x".repeat(2 ** 20)), 413, /1 MiB/],
])("bad input to %s %s names its cause", async (method, path, body, status, message) => {
  const response = await call(method, path, bearer(server.token), body);

  expect(await response.json()).toMatchObject({ status, message: expect.stringMatching(message) });
});

test("guessing is limited, also in parallel", async () => {
  const responses = await Promise.all(Array.from({ length: 14 }, () => signIn(server.url, "a wrong guess")));

  expect(responses.filter(({ status }) => status === 401).length).toBeLessThanOrEqual(10);
  expect(await (await signIn(server.url, server.password)).json()).toMatchObject({
    status: 429,
    code: "TOO_MANY_ATTEMPTS",
  });
});
