import { PassThrough } from "node:stream";
import { Command } from "commander";
import { linesOf } from "@/lib/messages/transfer/lines";
import { perform } from "./derived";
import { Failure } from "./exit";
import { addFlag } from "./flags";
import { operationNamed } from "./operations";
import { Remote, withSharedFlags } from "./remote";

const NOT_FLAGS = ["cluster", "topic", "value", "headers"];
/** What arrives while one call is under way goes in the next, up to about this much. */
const BATCH_BYTES = 2 * 2 ** 20;
const LINE_ENDS = Buffer.from("\r\n");
const BYTE_ORDER_MARK = Buffer.from("\ufeff");

/** The whole lines that have arrived. */
async function* batchesOfLines(): AsyncGenerator<Buffer> {
  const pieces: Buffer[] = [];
  for await (const chunk of process.stdin.pipe(new PassThrough({ highWaterMark: BATCH_BYTES }))) {
    // A last carriage return may be half of a line's end.
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.subarray(0, -1).lastIndexOf("\r")) + 1;
    if (end > 0) yield Buffer.concat([...pieces.splice(0), chunk.subarray(0, end)]);
    pieces.push(chunk.subarray(end));
  }
  yield Buffer.concat(pieces);
}

function addHeader(text: string, earlier: { key: string; value: string }[] = []) {
  const [key = "", ...value] = text.split("=");
  if (value.length === 0) throw new Failure("usage", "Write a header as KEY=VALUE.");
  return [...earlier, { key, value: value.join("=") }];
}

interface LineFlags {
  key?: string;
  keySeparator?: string;
  partition?: number;
  header?: { key: string; value: string }[];
}

async function sendLines(remote: Remote, topic: string, flags: LineFlags) {
  const cluster = await remote.cluster();
  const { partition, keySeparator, key, header: headers } = flags;
  let [linesBefore, sent] = [0, 0];
  try {
    for await (const batch of batchesOfLines()) {
      const isMarked = linesBefore === 0 && batch.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
      const text = batch.subarray(isMarked ? BYTE_ORDER_MARK.length : 0);
      if (text.some((byte) => !LINE_ENDS.includes(byte))) {
        const input = {
          cluster,
          topic,
          base64: text.toString("base64"),
          key,
          keySeparator,
          headers,
          partition,
        };
        sent += (await remote.api.transfers.produceLines(input)).sent;
      }
      for (const _ of linesOf(text)) linesBefore++;
    }
  } catch (error) {
    const { code, data, message } = Object(error);
    if (code === "IMPORT_STOPPED") {
      const { refusal } = await import("@/lib/contract/errors");
      throw refusal(code as "IMPORT_STOPPED", {
        ...data,
        line: linesBefore + data.line,
        sent: sent + data.sent,
      });
    }
    const problem = code === "BAD_LINE" ? `Line ${linesBefore + data.line}: ${data.problem}.` : message;
    if (sent > 0) throw new Failure("partial", `${sent} were sent, up to line ${linesBefore}. ${problem}`);
    throw code === "BAD_LINE" ? new Failure("refused", problem) : error;
  }
  await remote.show({ sent }, () => `Sent ${sent}.`);
}

export function produce(): Command {
  const operation = operationNamed("transfers", "produce");
  const command = new Command()
    .description("Send one message, or each line of standard input as it is")
    .argument("<TOPIC>")
    .argument("[VALUE]")
    .option("--tombstone", "send no value, which deletes the key from a compacted topic")
    .option("--header <KEY=VALUE>", "(repeatable)", addHeader)
    .option("--key-separator <TEXT>", "in each line, the key comes before this");
  const fields = Object.entries(operation.fields).filter(([field]) => !NOT_FLAGS.includes(field));
  for (const [field, schema] of fields) addFlag(command, field, schema);

  return withSharedFlags(command).action(async (topic: string, value: string | undefined, flags) => {
    const remote = new Remote(flags);
    if (value === undefined && !flags.tombstone) {
      if (flags.keyFormat || flags.valueFormat || flags.keySchema || flags.valueSchema)
        throw new Failure("usage", "Lines are sent as they are. A format or a schema needs a VALUE.");
      if (flags.key !== undefined && flags.keySeparator !== undefined)
        throw new Failure("usage", "Give --key or --key-separator, not both.");
      return sendLines(remote, topic, flags);
    }
    if (value !== undefined && flags.tombstone) throw new Failure("usage", "A tombstone has no VALUE.");
    if (flags.keySeparator !== undefined) throw new Failure("usage", "One message takes its key by --key.");
    await perform(remote, operation, {
      ...Object.fromEntries(fields.map(([field]) => [field, flags[field]])),
      cluster: await remote.cluster(),
      topic,
      value: value ?? null,
      headers: flags.header,
    });
  });
}
