import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { osprey as run, startOsprey } from "../../support/osprey";
import { newUser, outcomeOf, PASSWORD, withToken } from "../../support/people";
import { poll } from "../../support/poll";
import { Traffic } from "../../ui/support/traffic";

const cluster = "local";
const PAYMENTS = { role: "operator", content: true, topics: "payments-*", groups: "payments-*" };

let osprey;
let payments;

// The lags are powers of ten, so that a sum shows what went into it.
beforeAll(async () => {
  osprey = await startOsprey({ pages: false });
  await Traffic.during(osprey.bootstrapServers, async (kafka) => {
    for (const topic of ["payments-in", "secret-in"]) {
      await kafka.createTopic(topic);
      await kafka.produce(topic, 2000);
    }
    for (const [groupId, topic, lag] of [
      ["payments-app", "payments-in", 1],
      ["payments-both", "payments-in", 10],
      ["payments-both", "secret-in", 100],
      ["secret-app", "payments-in", 1000],
    ]) {
      await kafka.admin.setOffsets({
        groupId,
        topic,
        partitions: [{ partition: 0, offset: String(2000 - lag) }],
      });
    }
  });
  await osprey.api.alertRules.create({ name: "Behind", type: "lag", threshold: 0, durationSeconds: 0 });
  await poll(
    () => osprey.api.alerts.list({}),
    ({ total }) => total === 3,
    50,
  );
  await poll(
    () => osprey.api.history.series({ cluster }),
    ({ metrics }) => metrics.lag?.mean.at(-1) === 1111,
    50,
  );
  payments = await newUser(osprey, "payments-operator", [PAYMENTS]);
});
afterAll(() => osprey?.stop());

const namesOf = ({ items }) => items.map(({ name }) => name).sort();

test("lists, sums, alerts and /metrics hold only what is in scope", async () => {
  const { api, cookie } = payments;
  const answers = {
    overview: await api.overview.get({ cluster }),
    topics: await api.topics.list({ cluster, internal: true }),
    topic: await api.topics.get({ cluster, topic: "payments-in" }),
    groups: await api.groups.list({ cluster }),
    group: await api.groups.get({ cluster, group: "payments-both" }),
    alerts: await api.alerts.list({}),
    metrics: await (await fetch(`${osprey.url}/metrics`, { headers: { cookie } })).text(),
  };

  expect(JSON.stringify(answers)).not.toContain("secret-");
  expect(answers).toMatchObject({
    overview: {
      lag: "11",
      counts: { topics: 1, partitions: 1, groups: 2 },
      sizeBytes: answers.topic.sizeBytes,
    },
    topics: { total: 1, hiddenInternal: 0 },
    topic: { lag: "11", groupCount: 2 },
    groups: { total: 2 },
    group: { lag: "10", trend: [] },
  });
  expect(namesOf(answers.alerts)).toEqual(["payments-app", "payments-both"]);
  expect(await api.alerts.summary({})).toMatchObject({ firing: 2 });
  expect(answers.metrics).toContain(
    'osprey_consumergroup_lag{cluster="local",consumergroup="payments-both"} 10\n',
  );
  expect(await osprey.api.overview.get({ cluster })).toMatchObject({ lag: "1111" });
});

test("a chart adds up what is in scope, and leaves out a figure that would count something else", async () => {
  async function chartsOf(...flags) {
    const { stdout } = await run([
      "token",
      "create",
      "--data-dir",
      osprey.dataDir,
      "--role",
      "viewer",
      ...flags,
    ]);
    return async (subject) => {
      const { metrics, withheld } = await withToken(osprey.url, stdout).history.series({
        cluster,
        ...subject,
      });
      return metrics.lag?.mean.at(-1) ?? withheld;
    };
  }
  const byTopic = await chartsOf("--topics", "payments-*");
  const byGroup = await chartsOf("--groups", "payments-*");
  const byBoth = await chartsOf("--topics", "payments-*", "--groups", "payments-*");

  expect([await byTopic({}), await byGroup({}), await byBoth({})]).toEqual([1011, 111, "outside-scope"]);
  expect(await byBoth({ kind: "group", name: "payments-app" })).toBe(1);
  expect(await byBoth({ kind: "group", name: "payments-both" })).toBe("outside-scope");
  expect(await byBoth({ kind: "topic", name: "payments-in" })).toBe("outside-scope");
  expect(await outcomeOf(byBoth({ kind: "broker", name: "1" }))).toBe("WHOLE_CLUSTER_OUT_OF_SCOPE");
});

test("a narrowed operator silences their own alert and no other", async () => {
  const [{ ruleId }] = (await payments.api.alerts.list({})).items;
  const silence = (names) =>
    outcomeOf(payments.api.silences.create({ ruleId, clusters: cluster, names, durationSeconds: 60 }));
  expect([await silence("payments-app"), await silence("secret-app"), await silence("*")]).toEqual([
    "OK",
    "GROUP_OUT_OF_SCOPE",
    "WHOLE_CLUSTER_OUT_OF_SCOPE",
  ]);
});

test("deleting a group or undoing a reset is refused over a hidden topic, without naming it", async () => {
  const target = { cluster, group: "payments-both" };
  for (const value of ["-1", "1"])
    await osprey.api.offsets.reset({ ...target, to: "shift-by", value, dryRun: false });
  const [{ id }] = (await payments.api.offsets.history(target)).items;

  for (const call of [
    () => payments.api.groups.delete(target),
    () => payments.api.offsets.undo({ ...target, id }),
  ]) {
    const { code, message, data } = await call().catch((error) => error);
    expect(code).toBe("WHOLE_CLUSTER_OUT_OF_SCOPE");
    expect(JSON.stringify([message, data])).not.toContain("secret");
  }
});

test("the passwords in Connect's own topic are masked", async () => {
  const value = '{"properties":{"database.password":"hunter2"}}';
  const shownIn = async (topic) => {
    await osprey.api.topics.create({ cluster, topic });
    await osprey.api.transfers.produce({ cluster, topic, key: "connector-a", value });
    return (await osprey.api.messages.list({ cluster, topic })).items[0].value;
  };
  expect(await shownIn("docker-connect-configs")).toBe('{"properties":"•••"}');
  expect(await shownIn("connection-configs")).toBe(value);
});

test("no token or admin can come by more than it has", async () => {
  const { api } = await newUser(osprey, "blind-admin", [{ role: "admin" }]);
  const seeing = [{ role: "viewer", content: true }];
  const script = await payments.api.tokens.create({ name: "script", grants: [{ role: "viewer" }] });
  const another = await payments.api.tokens.create({ name: "another" });
  const token = withToken(osprey.url, script.secret);

  expect(
    await Promise.all(
      [
        api.users.create({ user: "stand-in", password: PASSWORD, grants: seeing }),
        api.users.update({ user: "payments-operator", password: PASSWORD }),
        api.users.setMapping({ source: "oidc", mapping: "all", grants: seeing }),
        api.tokens.create({ name: "more", grants: seeing }),
        payments.api.tokens.create({ name: "more", grants: [{ role: "admin" }] }),
        token.tokens.create({ name: "more" }),
        token.tokens.revoke({ token: another.id }),
        token.topics.get({ cluster, topic: "secret-in" }),
      ].map(outcomeOf),
    ),
  ).toEqual([
    ...Array(3).fill("CONTENT_NOT_YOURS"),
    ...["CONTENT_FORBIDDEN", "FORBIDDEN", "SESSION_REQUIRED", "TOKEN_NOT_FOUND", "TOPIC_OUT_OF_SCOPE"],
  ]);
});

test("the export holds before and after, no secret, and nothing that a spreadsheet would run", async () => {
  const { secret } = await payments.api.tokens.create({ name: "exported" });
  await osprey.api.users.update({ user: "payments-operator", grants: [{ role: "viewer" }] });
  await outcomeOf(payments.api.groups.delete({ cluster, group: '=1+1,"订单"' }));
  await fetch(`${osprey.url}/metrics`, {
    headers: { authorization: "Bearer not-a-token", "x-forwarded-for": "192.0.2.1" },
  });

  const text = await (await osprey.api.audit.export({})).text();
  const [unknownToken, denied, demoted] = parse(text, { columns: true, bom: true });

  expect(unknownToken).toMatchObject({ action: "auth.token", outcome: "UNAUTHORIZED", address: "127.0.0.1" });
  expect(denied).toMatchObject({ actor: "payments-operator", name: `'=1+1,"订单"`, outcome: "FORBIDDEN" });
  expect(JSON.parse(demoted.details)).toMatchObject({
    before: { grants: [PAYMENTS] },
    after: { grants: [{ role: "viewer" }] },
  });
  for (const hidden of [secret, PASSWORD, osprey.token, "not-a-token", "scrypt"])
    expect(text).not.toContain(hidden);
});
