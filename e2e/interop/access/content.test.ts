import { afterAll, beforeAll, expect, test } from "vitest";
import { kafkajsDriver, withAdmin } from "../../support/clients/kafkajs";
import { osprey as run, startOsprey } from "../../support/osprey";
import { newUser, outcomeOf, PASSWORD, withToken } from "../../support/people";

const [cluster, topic] = ["local", "payments-in"];
const PAYMENTS = { role: "operator", content: true, topics: "payments-*", groups: "payments-*" };

let osprey;

beforeAll(async () => {
  osprey = await startOsprey({ pages: false, args: ["--log-level", "debug"] });
  for (const name of [topic, "payments-out", "secret-in"])
    await osprey.api.topics.create({ cluster, topic: name });
  await kafkajsDriver.produce(osprey, { topic: "secret-in", lines: ["key:a salary"] });
  // 32 MB, which is more than the sockets' buffers hold, so a download that is not read stays open.
  const lines = Array(100).fill(`key:${"x".repeat(8000)}`);
  for (let batch = 0; batch < 40; batch++) await kafkajsDriver.produce(osprey, { topic, lines });
  await withAdmin(osprey, async (admin) => {
    for (const groupId of ["payments-app", "secret-app"])
      await admin.setOffsets({ groupId, topic, partitions: [{ partition: 0, offset: "1" }] });
  });
});
afterAll(() => osprey?.stop());

const drain = async (events) => {
  for await (const _ of events);
};

test.each([
  ["its user is disabled", ({ user }) => osprey.api.users.update({ user, disabled: true })],
  [
    "its user loses message content",
    ({ user }) => osprey.api.users.update({ user, grants: [{ role: "viewer" }] }),
  ],
  ["its token is revoked", ({ id }) => osprey.api.tokens.revoke({ token: id })],
  [
    "another process revokes its token",
    ({ secret }) => run(["token", "revoke", secret, "--data-dir", osprey.dataDir]),
  ],
])("a running tail ends when %s", async (name, takeAway) => {
  const user = name.replaceAll(" ", "-");
  const { id, secret } = await (await newUser(osprey, user, [PAYMENTS])).api.tokens.create({ name: "tail" });
  const tail = () => withToken(osprey.url, secret).messages.tail({ cluster, topic });
  const drained = outcomeOf(drain(await tail()));

  await takeAway({ user, id, secret });

  expect(await drained).toBe("ACCESS_ENDED");
  expect(await outcomeOf(tail())).toMatch(/^(UNAUTHORIZED|TOPIC_CONTENT_FORBIDDEN)$/);
  expect((await osprey.api.audit.list({ search: `${user} messages.tail ACCESS_ENDED` })).total).toBe(1);
});

test("a search and the downloads under way break off when their user is disabled", async () => {
  const user = "leaver";
  const { api, cookie } = await newUser(osprey, user, [PAYMENTS]);
  const url = `${osprey.url}/api/v1/clusters/${cluster}`;
  const headers = { cookie, "content-type": "application/json" };
  const body = JSON.stringify({ sql: `SELECT * FROM "${topic}"` });
  const downloads = [
    await fetch(`${url}/topics/${topic}/export`, { headers }),
    await fetch(`${url}/sql/export`, { method: "POST", headers, body }),
  ];
  // So much work for each record that the search takes many seconds.
  const many = JSON.stringify([...Array(80).keys()]);
  const search = await api.messages.search({
    cluster,
    topic,
    cel: `${many}.all(a, ${many}.all(b, a + b >= 0)) && offset < 0`,
  });

  await osprey.api.users.update({ user, disabled: true });

  expect(await outcomeOf(drain(search))).toBe("ACCESS_ENDED");
  for (const download of downloads) {
    expect(download.status).toBe(200);
    await expect(download.arrayBuffer()).rejects.toThrow("terminated");
  }
  const { items } = await osprey.api.audit.list({ search: `${user} ACCESS_ENDED` });
  expect(items.map(({ action }) => action).sort()).toEqual([
    "messages.search",
    "sql.export",
    "transfers.export",
  ]);
});

test("a second name in a call that is in scope leads to nothing outside it", async () => {
  const { api } = await newUser(osprey, "curious", [PAYMENTS]);
  const group = "payments-app";
  const query = (sql) => api.sql.query({ cluster, sql });
  const calls = {
    join: () => query(`SELECT * FROM "payments-out", "secret-in"`),
    subquery: () => query(`SELECT (SELECT value FROM "secret-in")`),
    shadowed: () => query(`WITH "secret-in" AS (SELECT * FROM "secret-in") SELECT * FROM "secret-in"`),
    replay: () => api.transfers.replay({ cluster, topic, fromTopic: "secret-in" }),
    clone: () => api.topics.create({ cluster, topic: "payments-copy", like: "secret-in" }),
    configs: () =>
      api.topics.updateManyConfigs({ cluster, topics: [topic, "secret-in"], remove: ["flush.ms"] }),
    reset: () => api.offsets.reset({ cluster, group, topics: ["secret-in"], to: "latest" }),
    file: () => api.offsets.reset({ cluster, group, to: "csv", value: "secret-in,0,1" }),
    copyOffsets: () => api.offsets.reset({ cluster, group, to: "group", value: "secret-app" }),
    deadLetter: () =>
      api.offsets.skip({ cluster, group, topic, partition: 0, offset: "1", deadLetterTopic: "secret-in" }),
  };
  const outcomes = {};
  for (const [name, call] of Object.entries(calls)) outcomes[name] = await outcomeOf(call());

  expect(outcomes).toEqual({
    ...Object.fromEntries(Object.keys(calls).map((name) => [name, "TOPIC_OUT_OF_SCOPE"])),
    shadowed: "SQL_FAILED",
    copyOffsets: "GROUP_OUT_OF_SCOPE",
  });
  expect((await query(`SELECT count(*) FROM "${topic}"`)).rows).toEqual([["4000"]]);
});

test("the internal topics, which name every group, are for those who see every group", async () => {
  const { api } = await newUser(osprey, "all-topics", [{ ...PAYMENTS, topics: "*" }]);
  const read = (client) => client.messages.list({ cluster, topic: "__consumer_offsets" });
  expect(JSON.stringify(await read(osprey.api))).toContain("secret-app");
  expect(await outcomeOf(read(api))).toBe("WHOLE_CLUSTER_OUT_OF_SCOPE");

  const record = { cluster, group: "payments-app", topic: "__consumer_offsets", partition: 0, offset: "0" };
  const copying = api.offsets.skip({ ...record, deadLetterTopic: "payments-out" });
  expect(await outcomeOf(copying)).toBe("WHOLE_CLUSTER_OUT_OF_SCOPE");
});

test("no secret and no message content reaches the audit log or the log", async () => {
  const { api } = osprey;
  const secret = "never-to-be-written-down";
  const target = { cluster, topic: "payments-out" };
  const login = { bootstrapServers: "127.0.0.1:1", mechanism: "PLAIN", username: "osprey", password: secret };
  const file = (text) => new File([text], "messages.jsonl");
  const channel = { type: "webhook", url: `http://127.0.0.1:1/${secret}`, secret };

  await api.scramUsers.create({ cluster, scramUser: "billing", password: secret });
  await api.scramUsers.setPassword({ cluster, scramUser: "billing", password: `${secret}-again` });
  await api.users.create({ user: "new", password: secret, grants: [{ role: "viewer" }] });
  await api.users.update({ user: "new", password: `${secret}-again` });
  await api.connections.create({ cluster: "saved", settings: login });
  await api.connections.update({ cluster: "saved", settings: { ...login, connectPassword: secret } });
  await api.connections.test({ settings: login });
  await api.alertChannels.test({
    channel: (await api.alertChannels.create({ name: "Hook", settings: channel })).id,
  });
  await api.transfers.produce({
    ...target,
    key: secret,
    value: secret,
    headers: [{ key: secret, value: secret }],
  });
  await api.transfers.import({ ...target, file: file(JSON.stringify({ key: secret, value: secret })) });
  await api.transfers.replay({ cluster, topic: "secret-in", fromTopic: target.topic, contains: secret });
  const refused = [
    api.transfers.produce({ ...target, value: secret, valueFormat: "json" }),
    api.transfers.import({ ...target, file: file(`{"value": ${secret}`) }),
    api.brokers.updateConfigs({ cluster, broker: 0, set: { "ssl.keystore.password": secret } }),
    api.sql.query({ cluster, sql: `SELECT '${secret}'::INTEGER` }),
    api.auth.signIn({ username: "new", password: `${secret}-wrong` }),
  ];
  expect(await Promise.all(refused.map(outcomeOf))).not.toContain("OK");

  const audit = await (await api.audit.export({ format: "jsonl" })).text();
  for (const action of ["scram-user.set-password", "message.produce", "message.import", "replay.start"])
    expect(audit).toContain(action);
  for (const hidden of [secret, PASSWORD, osprey.password, osprey.token])
    expect(audit + osprey.output()).not.toContain(hidden);
});
