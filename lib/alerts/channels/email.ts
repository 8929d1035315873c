import type { ChannelSettings } from "@/lib/contract/alert-channels";
import { type Notification, toText } from "../notification";
import { DeliveryFailure } from "./failure";
import { SEND_TIMEOUT_MS } from "./http";

const MAX_TEXT_BYTES = 100_000;

export async function sendEmail(
  settings: ChannelSettings & { type: "email" },
  notification: Notification,
  id: string,
) {
  const { host, port, security, username, password, from, to } = settings;
  const { createTransport } = (await import("nodemailer")).default;
  const transport = createTransport({
    host,
    port,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    auth: username ? { user: username, pass: password } : undefined,
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });
  const { rejected } = await transport
    .sendMail({
      from,
      to,
      subject: notification.title,
      text: toText(notification, MAX_TEXT_BYTES),
      // The same for every attempt, so that a mailbox drops a second copy.
      messageId: `<${id}@${from.split("@")[1]}>`,
      headers: { "auto-submitted": "auto-generated" },
    })
    .catch((error) => {
      throw error.responseCode >= 500 ? new DeliveryFailure(error.message, null) : error;
    });
  if (rejected.length > 0) {
    throw new DeliveryFailure(
      `The server refused ${rejected.join(", ")}; the others were sent the mail`,
      null,
    );
  }
}
