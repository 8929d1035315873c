import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { callOn } from "@/lib/contract/call-on";
import { DENIALS } from "@/lib/contract/errors/accounts";
import { ROLES } from "@/lib/contract/roles";
import { OPERATIONS } from "@/lib/contract/table";
import { apiClient, startOsprey } from "../../support/osprey";
import { signInAs, withToken } from "../../support/people";
import { poll } from "../../support/poll";
import { Traffic } from "../../ui/support/traffic";
import { exampleInput } from "./example-input";

/** A topic and a group that exist, and that the narrowed callers must never learn of. */
const HIDDEN = "hidden-from-others";
const cluster = "local";

const OPEN_TO_ANYONE = ["auth.signIn", "auth.methods", "auth.startOidc", "auth.finishOidc"];
/** They change only what is the caller's own, so they need no scope. */
const ABOUT_ONESELF = ["auth.signOut", "auth.changePassword", "tokens.create", "tokens.revoke"];
/** Not GET, and yet they change nothing. Whatever else is not GET must be audited. */
const CHANGES_NOTHING = /^auth\.startOidc$|^sql\.|\.(preview|plan|validate|check|search|export)\w*$/;

const idOf = ({ subject, verb }) => `${subject}.${verb}`;
const each = (wanted) =>
  test.each(OPERATIONS.filter(wanted).map((operation) => [idOf(operation), operation]));
const needsSignIn = (operation) => !OPEN_TO_ANYONE.includes(idOf(operation));
const isInCluster = ({ path }) => path.startsWith("/clusters/{cluster}");
/** It takes a name besides the cluster's, which a narrowed caller could aim at what is hidden. */
const takesName = (operation) => JSON.stringify(exampleInput(operation, cluster, HIDDEN)).includes(HIDDEN);

let osprey;
const callers = {};
/** Where the scope is that of a stored thing, the input names one that exists. */
const stored = {};

beforeAll(async () => {
  osprey = await startOsprey({ pages: false });
  await Traffic.during(osprey.bootstrapServers, async (kafka) => {
    await kafka.createTopic(HIDDEN);
    await kafka.produce(HIDDEN, 3);
    await kafka.admin.setOffsets({
      groupId: HIDDEN,
      topic: HIDDEN,
      partitions: [{ partition: 0, offset: "1" }],
    });
  });
  await osprey.api.alertRules.create({
    name: "Behind",
    type: "lag",
    names: HIDDEN,
    threshold: 1,
    durationSeconds: 0,
  });
  const silence = await osprey.api.silences.create({
    clusters: cluster,
    names: HIDDEN,
    durationSeconds: 3600,
  });
  stored["silences.delete"] = { silence: silence.id };
  await poll(
    () => osprey.api.alerts.list({}),
    ({ total }) => total > 0,
  );

  const { api } = await signInAs(osprey.url, "admin", osprey.password);
  const most = { role: "admin", content: true };
  for (const [name, grant] of Object.entries({
    viewer: { ...most, role: "viewer" },
    operator: { ...most, role: "operator" },
    elsewhere: { ...most, clusters: "another" },
    narrowed: { ...most, topics: "mine-*", groups: "mine-*" },
    noContent: { ...most, content: false },
  })) {
    callers[name] = withToken(osprey.url, (await api.tokens.create({ name, grants: [grant] })).secret);
  }
});
afterAll(() => osprey?.stop());

/** Calls it, and gives the refusal or the answer's start, with the audit entries that the call left. */
async function attempt(client, operation, name = HIDDEN) {
  const before = (await osprey.api.audit.list({})).total;
  const input = { ...exampleInput(operation, cluster, name), ...stored[idOf(operation)] };
  const leave = new AbortController();
  const result = { code: "OK", text: "" };
  try {
    const answer = await callOn(client, operation)(input, { signal: leave.signal });
    if (answer instanceof Blob) result.text = await answer.text();
    else result.text = JSON.stringify(operation.gives === "stream" ? await answer.next() : answer);
  } catch (error) {
    result.code = error.code ?? expect.fail(error.message);
  }
  leave.abort();
  const { items, total } = await poll(
    () => osprey.api.audit.list({}),
    ({ items: [last] }) => last.outcome !== null,
  );
  return { ...result, entries: items.slice(0, total - before) };
}

async function expectDenied(caller, operation, codes) {
  const { code, entries } = await attempt(callers[caller], operation);
  expect(codes).toContain(code);
  expect(entries).toMatchObject([{ actor: `admin (token:${caller})`, outcome: code, result: "denied" }]);
}

const OUT_OF_SCOPE = Object.keys(DENIALS).filter((code) => code.endsWith("OUT_OF_SCOPE"));

test("only the ways to sign in are open to anyone, and whatever may change something is audited", () => {
  expect(OPERATIONS.filter(({ meta }) => meta.role === "anyone").map(idOf)).toEqual(OPEN_TO_ANYONE);
  const unaudited = OPERATIONS.filter(({ method, meta }) => method !== "GET" && !meta.audit).map(idOf);
  expect(unaudited.filter((id) => !CHANGES_NOTHING.test(id))).toEqual([]);
  const changes = OPERATIONS.filter(({ meta }) => meta.audit && meta.role === "viewer").map(idOf);
  expect(changes.filter((id) => !CHANGES_NOTHING.test(id))).toEqual(ABOUT_ONESELF);
});

describe("with no session", () => {
  each(needsSignIn)("%s is refused", async (_, operation) => {
    expect((await attempt(apiClient(osprey.url, {}), operation)).code).toBe("UNAUTHORIZED");
  });
});

describe("with too low a role", () => {
  each(({ meta }) => ROLES.indexOf(meta.role) > 0)("%s is refused and audited", async (_, operation) => {
    for (const role of ROLES.slice(0, ROLES.indexOf(operation.meta.role)))
      await expectDenied(role, operation, ["FORBIDDEN"]);
  });
});

describe("without the permission to read message content", () => {
  each(({ meta }) => meta.content)("%s is refused and audited", (_, operation) =>
    expectDenied("noContent", operation, ["CONTENT_FORBIDDEN", "TOPIC_CONTENT_FORBIDDEN"]),
  );
});

describe.each(["elsewhere", "narrowed"])("with a scope that does not cover it (%s)", (caller) => {
  const mustRefuse = (operation) =>
    !operation.meta.scoped ||
    (isInCluster(operation) ? caller === "elsewhere" || takesName(operation) : operation.meta.audit);
  const concerned = (operation) => needsSignIn(operation) && !ABOUT_ONESELF.includes(idOf(operation));

  each((operation) => concerned(operation) && mustRefuse(operation))(
    "%s is refused and audited",
    (_, operation) => expectDenied(caller, operation, OUT_OF_SCOPE),
  );

  each((operation) => concerned(operation) && !mustRefuse(operation))(
    "%s shows nothing hidden",
    async (_, operation) => {
      const { code, text } = await attempt(callers[caller], operation);
      expect(["INTERNAL", "INVALID_INPUT"]).not.toContain(code);
      expect(text).not.toContain(HIDDEN);
      if (caller === "elsewhere")
        expect(text).not.toMatch(new RegExp(`"(cluster|clusters|name)":"${cluster}"`));
    },
  );
});

describe("with every right", () => {
  each(({ meta }) => meta.audit)(
    "%s leaves one audit entry, with its outcome and no secret",
    async (_, operation) => {
      const { code, entries } = await attempt(osprey.api, operation, "made-by-the-walk");
      expect(code).not.toBe("INTERNAL");
      expect(entries).toMatchObject([
        { actor: "token:cli", action: operation.meta.audit.action, outcome: code },
      ]);
      expect(JSON.stringify(entries[0].details)).not.toMatch(/(password|secret|attempt)":"made-by-the-walk/i);
    },
  );
});
