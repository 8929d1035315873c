import { operations } from "../implement";
import { firstOf, runJob } from "../messages/run";
import { sourceOf } from "../messages/source";
import { sendFile } from "./download";
import { importFile, produceLines } from "./import";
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

export const transfers = {
  produce,
  produceLines,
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
