import { refusal } from "@/lib/contract/errors";
import { openSender } from "@/lib/messages/send/open";
import { checkImport, sendImport } from "@/lib/messages/transfer/import";
import { reportOf } from "@/lib/messages/transfer/placing";
import { operations } from "../implement";
import { firstOf, runJob } from "../messages/run";
import { sourceOf } from "../messages/source";
import { withTopic } from "../topics/live";
import { sendFile } from "./download";
import { maskedCheck } from "./masked-content";
import { produce, subjects } from "./produce";
import { cancelReplay, previewReplay, replay, replays } from "./replays";

const draft = operations.transfers.draft.handler(async ({ input, context }) => {
  const reading = { ...input, source: await sourceOf(context, input), signal: context.signal };
  return firstOf(runJob(reading, "draft", input));
});

const deadLetter = operations.transfers.deadLetter.handler(async ({ input, context }) => {
  const reading = { ...input, source: await sourceOf(context, input), signal: context.signal };
  return { deadLetter: await firstOf(runJob(reading, "deadLetter", input)) };
});

const exportFile = operations.transfers.export.handler(async ({ input, context }) => {
  const source = await sourceOf(context, input);
  const pieces = runJob({ ...input, source, signal: context.signal }, "exportFile", input);
  return sendFile(context, { ...input, name: input.topic, sources: [source] }, pieces);
});

const importFile = operations.transfers.import.handler(({ input, context }) =>
  withTopic(context, input, async ({ client }) => {
    const sender = await openSender(client, input.topic);
    const file = Buffer.from(await input.file.arrayBuffer());
    const found = await checkImport(file, sender, input, await maskedCheck(context, input));
    // Once begun it goes on without its caller, since half a file is worse than none or all.
    if (context.signal.aborted) throw refusal("READ_CANCELLED");
    if (!input.dryRun) {
      await sendImport(file, sender, input).finally(() =>
        context.noteInAudit({ ...found, sent: sender.sent }),
      );
    }
    return { ...found, ...reportOf(sender) };
  }),
);

export const transfers = {
  produce,
  subjects,
  draft,
  deadLetter,
  export: exportFile,
  import: importFile,
  previewReplay,
  replay,
  replays,
  cancelReplay,
};
