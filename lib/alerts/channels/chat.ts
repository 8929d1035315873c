import { createHmac } from "node:crypto";
import { type Notification, toText } from "../notification";
import { DeliveryFailure } from "./failure";
import { request } from "./http";

interface Bot {
  url: string;
  secret?: string;
}

const MINUTE_MS = 60_000;
const SLACK_ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** These services read `<at>`, `<@name>` and `@name` even in plain text, and have no way to escape them. */
const withoutMentions = (text: string) => text.replaceAll("<", "＜").replaceAll("@", "＠");

/** They answer 200 to a message that they refuse. `waits` has the codes that pass with time. */
async function postToBot(url: string | URL, message: object, waits: Record<number, number>) {
  const text = await request(url, JSON.stringify(message));
  let reply: Record<string, unknown> | undefined;
  try {
    reply = JSON.parse(text);
  } catch {
    // Reported below, as a reply without a code.
  }
  const code = reply?.errcode ?? reply?.code ?? reply?.StatusCode;
  if (code === 0) return;
  if (code === undefined) throw new DeliveryFailure(`The reply is not this service's: ${text}`, null);
  throw new DeliveryFailure(`Error ${code}: ${reply?.errmsg ?? reply?.msg}`, waits[Number(code)] ?? null);
}

export async function sendToSlack({ url }: Bot, notification: Notification) {
  // Slack splits longer messages.
  const text = toText(notification, 4000, (part) =>
    part.replace(/[&<>]/g, (sign) => SLACK_ENTITIES[sign] ?? sign),
  );
  await request(url, JSON.stringify({ text, mrkdwn: false, unfurl_links: false }));
}

export function sendToDingTalk({ url, secret }: Bot, notification: Notification) {
  const address = new URL(url);
  if (secret) {
    const timestamp = String(Date.now());
    address.searchParams.set("timestamp", timestamp);
    address.searchParams.set(
      "sign",
      createHmac("sha256", secret).update(`${timestamp}\n${secret}`).digest("base64"),
    );
  }
  // Its limit is 20,000 bytes for the whole request, and a bot that sends too fast is blocked for ten minutes.
  const content = toText(notification, 8000, withoutMentions);
  const waits = { [-1]: 0, 130101: 10 * MINUTE_MS, 410100: 10 * MINUTE_MS };
  return postToBot(address, { msgtype: "text", text: { content } }, waits);
}

export function sendToWeCom({ url }: Bot, notification: Notification) {
  const content = toText(notification, 2048, withoutMentions);
  return postToBot(url, { msgtype: "text", text: { content } }, { [-1]: 0, 45009: MINUTE_MS, 45033: 0 });
}

export function sendToFeishu({ url, secret }: Bot, notification: Notification) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  // Unlike DingTalk, Feishu takes this text as the key and signs an empty message.
  const signature = secret && {
    timestamp,
    sign: createHmac("sha256", `${timestamp}\n${secret}`).digest("base64"),
  };
  // Its limit is 20 KB for the whole request.
  const text = toText(notification, 8000, withoutMentions);
  return postToBot(url, { ...signature, msg_type: "text", content: { text } }, { 11232: MINUTE_MS });
}
