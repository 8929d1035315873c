import { Command } from "commander";
import type { Inputs } from "@/lib/contract";
import { MAX_LINES } from "@/lib/contract/limits";
import { messageLine } from "@/lib/contract/message-line";
import type { Message } from "@/lib/contract/messages-fields";
import { Failure } from "./exit";
import { addFlag } from "./flags";
import { operationNamed } from "./operations";
import { print } from "./output";
import { Remote, withSharedFlags } from "./remote";
import { deletedUnread } from "./shortfall";
import { printable } from "./tables";

const PAGE_SIZE = 10_000;
const NOT_FLAGS = ["cluster", "topic", "cursor", "limit", "from"];

type Query = Inputs["messages"]["list"];

interface LineFlags {
  json?: boolean;
  keySeparator?: string;
}

function lineOf(message: Message, { json, keySeparator }: LineFlags) {
  if (json) return JSON.stringify(message);
  const problems = [message.keyInfo?.problem, message.valueInfo?.problem];
  const outage = problems.find((problem) => problem?.code === "registry-failed");
  if (outage)
    throw new Failure("unavailable", `The Schema Registry is not answering. ${outage.detail ?? ""}`);
  return messageLine(message.key, message.value, keySeparator);
}

async function* toTheEnd({ api }: Remote, query: Query, flags: LineFlags, limit: number) {
  const { json, keySeparator } = flags;
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = json
      ? await api.messages.list({ ...query, cursor, limit: Math.min(limit, PAGE_SIZE) })
      : await api.messages.lines({ ...query, cursor, keySeparator, limit: Math.min(limit, MAX_LINES) });
    yield page;
    cursor = page.cursor;
  }
}

export function consume(): Command {
  const command = new Command()
    .description("Print a topic's messages, one a line, without joining a group")
    .argument("<TOPIC>")
    .option("--from <PLACE>", "earliest (the default), latest, an offset or an ISO time")
    .option("-f, --follow", "wait for new messages; by default from latest")
    .option("--key-separator <TEXT>", "print the key and this before each value");
  addFlag(command, "limit", { type: "integer", description: "Stop after this many" });
  const fields = Object.entries(operationNamed("messages", "list").fields);
  const filters = fields.filter(([field]) => !NOT_FLAGS.includes(field));
  for (const [field, schema] of filters) addFlag(command, field, schema);

  return withSharedFlags(command).action(async (topic: string, flags) => {
    let { limit: left = Number.POSITIVE_INFINITY } = flags;
    if (!(left >= 1)) throw new Failure("usage", "--limit must be at least 1.");
    if (flags.follow && flags.to) throw new Failure("usage", "--follow has no end, so it takes no --to.");
    const remote = new Remote(flags);
    const query: Query = {
      ...Object.fromEntries(filters.map(([field]) => [field, flags[field]])),
      cluster: await remote.cluster(),
      topic,
      from: flags.from ?? (flags.follow ? "latest" : "earliest"),
    };
    const missing = new Set<number>();
    let expired = 0;
    const pages = flags.follow ? await remote.api.messages.tail(query) : toTheEnd(remote, query, flags, left);
    // A pipe gets the value as it is, and a terminal nothing that could steer it.
    const shown = process.stdout.isTTY && !flags.json ? printable : String;
    for await (const { items, scanned } of pages) {
      const lines = items
        .slice(0, left)
        .map((item) => shown(typeof item === "string" ? item : lineOf(item, flags)));
      if (lines.length > 0) await print(`${lines.join("\n")}\n`);
      if (!flags.follow) for (const partition of scanned.missingPartitions) missing.add(partition);
      if (!flags.follow) expired += scanned.expired;
      left -= items.length;
      if (left <= 0) break;
    }
    if (flags.follow && left > 0) throw new Failure("unavailable", "Osprey ended the stream.");
    if (expired > 0) throw deletedUnread(expired);
    if (missing.size > 0)
      throw new Failure("partial", `These partitions did not answer: ${[...missing].join(", ")}.`);
  });
}
