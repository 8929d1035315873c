import { refusal } from "@/lib/contract/errors";
import { openSender } from "@/lib/messages/send/open";
import type { Sender } from "@/lib/messages/send/sender";
import { checkImport, sendImport } from "@/lib/messages/transfer/import";
import { jsonLineReader, type LineReader, plainLineReader } from "@/lib/messages/transfer/line-readers";
import { reportOf } from "@/lib/messages/transfer/placing";
import type { AuditingContext } from "../clusters/live";
import { operations } from "../implement";
import { withTopic } from "../topics/live";
import { maskedCheck } from "./masked-content";

function checkAndSend(
  context: AuditingContext & { signal: AbortSignal },
  input: { cluster: string; topic: string; dryRun?: boolean },
  file: Buffer,
  readerFor: (sender: Sender) => LineReader,
) {
  return withTopic(context, input, async ({ client }) => {
    const sender = await openSender(client, input.topic);
    const read = readerFor(sender);
    const found = await checkImport(file, sender, read, await maskedCheck(context, input));
    // Once begun it goes on without its caller, since half a file is worse than none or all.
    if (context.signal.aborted) throw refusal("READ_CANCELLED");
    if (!input.dryRun) {
      await sendImport(file, sender, read).finally(() =>
        context.noteInAudit({ ...found, sent: sender.sent }),
      );
    }
    return { ...found, ...reportOf(sender) };
  });
}

export const importFile = operations.transfers.import.handler(async ({ input, context }) =>
  checkAndSend(context, input, Buffer.from(await input.file.arrayBuffer()), (sender) =>
    jsonLineReader(sender, input),
  ),
);

export const produceLines = operations.transfers.produceLines.handler(({ input, context }) =>
  checkAndSend(context, input, Buffer.from(input.base64, "base64"), () => plainLineReader(input)),
);
