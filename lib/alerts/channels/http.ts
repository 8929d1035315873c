import { DeliveryFailure } from "./failure";

export const SEND_TIMEOUT_MS = 10_000;
const MAX_REPLY_LENGTH = 4096;

async function startOfReply({ body }: Response): Promise<string> {
  let text = "";
  for await (const part of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += part;
    if (text.length >= MAX_REPLY_LENGTH) break;
  }
  return text;
}

/** Posts JSON, or without a body gets. Returns the reply's text, and throws unless its status is 2xx. */
export async function request(
  address: string | URL,
  body?: string,
  extraHeaders: Record<string, string> = {},
) {
  const url = new URL(address);
  const headers = new Headers({ "user-agent": "Osprey", ...extraHeaders });
  if (body) headers.set("content-type", "application/json; charset=utf-8");
  if (url.username || url.password) {
    const credentials = decodeURIComponent(`${url.username}:${url.password}`);
    headers.set("authorization", `Basic ${Buffer.from(credentials).toString("base64")}`);
    Object.assign(url, { username: "", password: "" });
  }
  // A redirect would take the message to an address that no admin set.
  const options = {
    headers,
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  } as const;
  const response = await fetch(url, { method: body ? "POST" : "GET", ...options });
  const text = await startOfReply(response);
  if (response.ok) return text;

  const { status } = response;
  const temporary = status >= 500 || status === 429 || status === 408;
  const waitMs = 1000 * (Number(response.headers.get("retry-after")) || 0);
  throw new DeliveryFailure(`HTTP ${status} ${text}`, temporary ? waitMs : null);
}
