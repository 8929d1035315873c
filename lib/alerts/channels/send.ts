import { createHmac } from "node:crypto";
import type { ChannelSettings } from "@/lib/contract/alert-channels";
import type { ChannelType } from "@/lib/contract/alert-types";
import type { Notification } from "../notification";
import { sendToDingTalk, sendToFeishu, sendToSlack, sendToWeCom } from "./chat";
import { sendEmail } from "./email";
import { DeliveryFailure } from "./failure";
import { request } from "./http";
import { sendToPagerDuty } from "./pagerduty";

const MAX_ERROR_LENGTH = 300;
/** Shorter parts of an address are words such as "send", not tokens. */
const MIN_TOKEN_LENGTH = 8;

/** The pause after a message that keeps within each service's rate limit. */
export const PAUSE_MS: Partial<Record<ChannelType, number>> = {
  slack: 1000,
  dingtalk: 3200,
  wecom: 3200,
  feishu: 700,
  pagerduty: 500,
};

function sendToWebhook(
  { url, secret }: { url: string; secret?: string },
  notification: Notification,
  id: string,
) {
  const body = JSON.stringify({ id, ...notification });
  if (!secret) return request(url, body);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
  return request(url, body, { "x-osprey-timestamp": timestamp, "x-osprey-signature": `sha256=${signature}` });
}

function dispatch(settings: ChannelSettings, notification: Notification, id: string): Promise<unknown> {
  switch (settings.type) {
    case "email":
      return sendEmail(settings, notification, id);
    case "webhook":
      return sendToWebhook(settings, notification, id);
    case "slack":
      return sendToSlack(settings, notification);
    case "dingtalk":
      return sendToDingTalk(settings, notification);
    case "wecom":
      return sendToWeCom(settings, notification);
    case "feishu":
      return sendToFeishu(settings, notification);
    case "pagerduty":
      return sendToPagerDuty(settings, notification);
    case "heartbeat":
      return request(settings.url);
  }
}

/** Everyone can read the delivery log, and a server's error page often repeats the address or the request. */
function withoutSecrets(text: string, settings: ChannelSettings): string {
  const { url, secret, password, routingKey } = settings as Record<string, string | undefined>;
  const address = URL.parse(url ?? "");
  const parts = address
    ? [...`${address.pathname}${address.search}`.split(/[/?&=]/), ...address.searchParams.values()]
    : [];
  const tokens = parts.filter((part) => part.length >= MIN_TOKEN_LENGTH);
  const secrets = [secret, password, routingKey, address?.password, ...tokens];
  return secrets.reduce<string>((rest, found) => (found ? rest.replaceAll(found, "…") : rest), text);
}

/** One attempt. Resolves to null when the message was taken. */
export async function send(settings: ChannelSettings, notification: Notification, id: string) {
  try {
    await dispatch(settings, notification, id);
    return null;
  } catch (error) {
    // fetch keeps the real reason in `cause`.
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const text = withoutSecrets(message || String(code), settings)
      .replace(/\s+/g, " ")
      .trim();
    return new DeliveryFailure(
      text.slice(0, MAX_ERROR_LENGTH),
      error instanceof DeliveryFailure ? error.retryAfterMs : 0,
    );
  }
}
