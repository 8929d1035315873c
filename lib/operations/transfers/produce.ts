import { refusal } from "@/lib/contract/errors";
import type { ProduceInput } from "@/lib/contract/transfers";
import type { Encoding } from "@/lib/contract/transfers-fields";
import { ServiceError } from "@/lib/messages/registry";
import { ENCODERS, EncodingError } from "@/lib/messages/send/encode";
import { openSender } from "@/lib/messages/send/open";
import type { Receipt } from "@/lib/messages/send/sender";
import { framed } from "@/lib/schemas";
import { withService } from "../connections/services";
import type { Context } from "../context";
import { operations } from "../implement";
import { registryOf, requireSubject, seesSubject } from "../schemas/registry";
import { withTopic } from "../topics/live";
import { maskedCheck } from "./masked-content";

const NOT_FOUND = 404;

function encodePlain(field: string, format: Exclude<Encoding, "schema">, text: string): Buffer {
  try {
    return ENCODERS[format](text);
  } catch (error) {
    throw error instanceof EncodingError
      ? refusal("MESSAGE_REFUSED", { problem: `${field} ${error.message}` })
      : error;
  }
}

/** With no format given, the topic's own subject decides: plain text there would stop its consumers. */
async function encodePart(
  context: Context,
  input: ProduceInput,
  part: "key" | "value",
): Promise<Buffer | null> {
  const { cluster, topic, [part]: text, [`${part}Schema` as const]: choice } = input;
  const format = input[`${part}Format`] ?? (choice && "schema");
  if (text === null) return null;
  if (format && format !== "schema") {
    if (choice) throw refusal("INVALID_INPUT", { problem: `${part}Schema: needs the format schema` });
    return encodePlain(`its ${part}`, format, text);
  }
  const registry = await registryOf(context, cluster);
  if (!registry && format) throw refusal("REGISTRY_NOT_SET", { cluster });
  if (choice?.subject) requireSubject(context, cluster, choice.subject);
  return withService("schemaRegistry", async () => {
    const lookUp = () =>
      registry?.version(choice?.subject ?? `${topic}-${part}`, choice?.version).catch((error) => {
        if (format || !(error instanceof ServiceError) || error.status !== NOT_FOUND) throw error;
      });
    const id = choice?.id ?? (await lookUp())?.id;
    if (!registry || id === undefined) return ENCODERS.text(text);
    return framed(id, (await registry.codec(id)).encode(text, choice?.message));
  });
}

export const subjects = operations.transfers.subjects.handler(async ({ input: { cluster }, context }) => {
  const registry = await registryOf(context, cluster);
  const all = registry ? await withService("schemaRegistry", () => registry.subjects()) : [];
  const items = all.filter((subject) => seesSubject(context, cluster, subject)).sort();
  return { items, total: items.length };
});

export const produce = operations.transfers.produce.handler(({ input, context }) =>
  withTopic(context, input, async ({ client }) => {
    const [sender, key, value, objectionToMasked] = await Promise.all([
      openSender(client, input.topic),
      encodePart(context, input, "key"),
      encodePart(context, input, "value"),
      maskedCheck(context, input),
    ]);
    const headers = input.headers.map(({ key, value, format }) => ({
      key,
      value: value === null ? null : encodePlain(`its header ${key}`, format, value),
    }));
    const record = { key, value, headers, partition: input.partition };
    const problem = sender.objectionTo(record) ?? objectionToMasked(record);
    if (problem) throw refusal("MESSAGE_REFUSED", { problem });
    await sender.send([record]).catch((error) => {
      throw sender.unconfirmed > 0 ? refusal("SEND_UNCONFIRMED", { detail: error.message }) : error;
    });
    const [{ partition, firstOffset }] = [...sender.receipts.values()] as [Receipt];
    const place = { partition, offset: String(firstOffset) };
    context.noteInAudit({ ...place, tombstone: value === null });
    return place;
  }),
);
