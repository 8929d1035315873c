import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { freePort } from "@/e2e/support/network";
import { composeNotification, testNotification } from "../notification";
import { oneLine } from "../sentences";
import { startMailServer, startReceiver } from "../testing/receivers";
import { send } from "./send";

const NASTY = '<!channel> <at user_id="all"></at> @all *bold*\r\nBcc: x@example.com 订单';
const OK = { body: '{"errcode":0,"code":0}' };

function notificationOf(count, incidents = { incident: "first", endedIncidents: [] }) {
  const alert = {
    ruleName: "Rule",
    severity: "critical",
    cluster: "main",
    name: NASTY,
    path: "/chart",
    ending: null,
  };
  const alerts = Array(count).fill({ ...alert, text: `Group ${oneLine(NASTY)} is behind.` });
  return composeNotification(alerts, "http://osprey.test", incidents);
}

async function sent(settings, notification = notificationOf(1)) {
  const receiver = await startReceiver(OK);
  expect(await send({ ...settings, url: `${receiver.url}/send?key=k` }, notification, "id")).toBeNull();
  return receiver.requests;
}

test("a webhook is signed over its time and body, and credentials in its address become a header", async () => {
  const receiver = await startReceiver();
  await send(
    { type: "webhook", url: receiver.url.replace("//", "//me:p%40ss@"), secret: "s" },
    notificationOf(1),
    "id",
  );

  const [{ headers, raw, body }] = receiver.requests;
  const signature = createHmac("sha256", "s").update(`${headers["x-osprey-timestamp"]}.${raw}`).digest("hex");
  expect(headers).toMatchObject({
    "x-osprey-signature": `sha256=${signature}`,
    authorization: `Basic ${btoa("me:p@ss")}`,
  });
  expect(body).toMatchObject({ id: "id", firing: [{ name: NASTY, url: "http://osprey.test/chart" }] });
});

test("DingTalk is signed in the address with milliseconds, Feishu in the body with seconds", async () => {
  const [{ url }] = await sent({ type: "dingtalk", secret: "SEC1" });
  const { key, timestamp, sign } = Object.fromEntries(url.searchParams);
  expect([key, timestamp.length]).toEqual(["k", 13]);
  expect(sign).toBe(createHmac("sha256", "SEC1").update(`${timestamp}\nSEC1`).digest("base64"));

  const [{ body }] = await sent({ type: "feishu", secret: "SEC2" });
  expect(body.timestamp).toHaveLength(10);
  expect(body.sign).toBe(createHmac("sha256", `${body.timestamp}\nSEC2`).update("").digest("base64"));
});

test.each([
  ["slack", 4000, (body) => body.mrkdwn === false && body.text, /[<>]/],
  ["dingtalk", 18_000, (body) => body.msgtype === "text" && body.text.content, /[<@]/],
  ["wecom", 2048, (body) => body.msgtype === "text" && body.text.content, /[<@]/],
  ["feishu", 18_000, (body) => body.msg_type === "text" && body.content.text, /[<@]/],
])(
  "%s gets plain text within its limit, in which a name mentions nobody",
  async (type, limit, textOf, markup) => {
    const text = textOf((await sent({ type }, notificationOf(500)))[0].body);

    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
    expect(text).not.toMatch(markup);
    expect(text).not.toMatch(/^Bcc/m);
    const listed = text.match(/订单 is behind\.\nhttp:\/\/osprey.test\/chart/g).length;
    expect(text).toContain(`${500 - listed} more in Osprey`);
  },
);

test.each([
  [
    "dingtalk",
    { body: '{"errcode":310000,"errmsg":"sign not match"}' },
    "Error 310000: sign not match",
    null,
  ],
  ["dingtalk", { body: '{"errcode":130101,"errmsg":"too fast"}' }, "Error 130101: too fast", 600_000],
  ["wecom", { body: '{"errcode":45009,"errmsg":"limit"}' }, "Error 45009: limit", 60_000],
  ["feishu", { body: '{"code":19021,"StatusCode":0,"msg":"sign"}' }, "Error 19021: sign", null],
  ["feishu", { body: "<html>" }, "The reply is not this service's: <html>", null],
  ["slack", { status: 429, headers: { "retry-after": "30" } }, "HTTP 429", 30_000],
  ["slack", { status: 404, body: "no_service" }, "HTTP 404 no_service", null],
  ["webhook", { status: 302, headers: { location: "/elsewhere" } }, "HTTP 302", null],
])("%s answering %j is a failure", async (type, reply, message, retryAfterMs) => {
  const { url, requests } = await startReceiver(reply);

  expect(await send({ type, url }, notificationOf(1), "id")).toMatchObject({ message, retryAfterMs });
  expect(requests).toHaveLength(1);
});

test("a closed port is worth another try", async () => {
  const failure = await send(
    { type: "webhook", url: `http://127.0.0.1:${await freePort()}` },
    notificationOf(1),
    "id",
  );

  expect(failure).toMatchObject({ message: expect.stringContaining("ECONNREFUSED"), retryAfterMs: 0 });
});

test("PagerDuty gets one incident for a group of alerts, no repeats, and a test closes its own", async () => {
  const events = async (notification) =>
    (await sent({ type: "pagerduty", routingKey: "R" }, notification)).map(({ body }) => body);

  expect(await events(notificationOf(3))).toMatchObject([
    {
      routing_key: "R",
      event_action: "trigger",
      dedup_key: "first",
      payload: { severity: "critical", source: "main" },
    },
  ]);
  expect(await events(notificationOf(3, { incident: null, endedIncidents: [] }))).toEqual([]);
  expect(await events(testNotification("test", "http://osprey.test"))).toMatchObject([
    { event_action: "trigger", dedup_key: "test" },
    { event_action: "resolve", dedup_key: "test" },
  ]);
});

test("mail is plain text, and a name adds no header", async () => {
  const { mails, settings } = await startMailServer();

  expect(await send(settings, notificationOf(1), "id")).toBeNull();
  expect(mails).toMatchObject([{ to: ["team@example.com"] }]);
  expect(mails[0].raw).toMatch(/^Content-Type: text\/plain/m);
  expect(mails[0].raw).toMatch(/^Message-ID: <id@example.com>/im);
  expect(mails[0].raw).not.toMatch(/^Bcc/m);
});

test.each([
  [{ password: "mistaken" }, "Wrong password", 0],
  [{ security: "starttls" }, "STARTTLS", 0],
  [{ to: ["team@example.com", "nobody@example.com"] }, "refused nobody@example.com", 1],
])("mail with %j fails for good, and says why", async (change, reason, delivered) => {
  const { mails, settings } = await startMailServer();

  const failure = await send({ ...settings, ...change }, notificationOf(1), "id");
  expect(failure).toMatchObject({ message: expect.stringContaining(reason), retryAfterMs: null });
  expect(mails).toHaveLength(delivered);
});
