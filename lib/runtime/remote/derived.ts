import { Command } from "commander";
import { callOn } from "@/lib/contract/call-on";
import { MAX_PAGE_SIZE } from "@/lib/contract/limits";
import { kebabCase } from "@/lib/contract/words";
import { COLUMNS } from "./columns";
import { Failure } from "./exit";
import { addFlag, readJson, withFilesOpened } from "./flags";
import type { Operation } from "./operations";
import { note } from "./output";
import { Remote, withSharedFlags } from "./remote";
import { objectionIn } from "./shortfall";
import { present } from "./tables";

type Input = Record<string, unknown>;
type List = { items: unknown[]; total: number };

/** A script that asks for a list means all of it, not its first page. */
async function wholeList(call: (input: Input) => Promise<unknown>, input: Input, pageSize: number) {
  const list = (await call({ ...input, pageSize })) as List;
  for (let page = 2; (page - 1) * pageSize < list.total; page++) {
    list.items.push(...((await call({ ...input, pageSize, page })) as List).items);
  }
  return list;
}

/** Calls an operation and prints its answer, whatever its kind. */
export async function perform(remote: Remote, operation: Operation, input: Input) {
  const call = callOn(remote.api, operation);
  const { pageSize, trends } = operation.fields;
  // Tables draw no sparklines.
  if (trends && !remote.flags.json) input.trends = false;
  const answer = await (pageSize && input.page === undefined && input.pageSize === undefined
    ? wholeList(call, input, pageSize.maximum ?? MAX_PAGE_SIZE)
    : call(input));

  if (operation.gives === "file") return;
  if (operation.gives === "stream") {
    for await (const event of answer as AsyncIterable<unknown>)
      await remote.show(event, () => `${present(event)}\n`);
  } else {
    await remote.show(answer, () => present(answer, Object(COLUMNS)[operation.subject]?.[operation.verb]));
    const objection = objectionIn(operation, answer);
    if (objection) throw new Failure("refused", objection);
  }
}

/** The path's names, and the name of what is created, are arguments. Every other field is a flag. */
function shapeOf(operation: Operation) {
  const { cluster, dryRun, ...fields } = operation.fields;
  const inCluster =
    cluster !== undefined && operation.parameters.includes("cluster") && operation.subject !== "connections";
  const named = [operation.resource].filter(
    (field) => operation.method === "POST" && operation.verb === "create" && field in fields,
  );
  const positional = [...new Set([...operation.parameters, ...named])].filter(
    (field) => !inCluster || field !== "cluster",
  );
  const flagged = Object.entries({ ...(cluster && !inCluster && { cluster }), ...fields }).filter(
    ([field]) => !positional.includes(field),
  );
  return { inCluster, dryRun, positional, flagged };
}

export function commandOf(operation: Operation): Command {
  const command = new Command(kebabCase(operation.verb)).description(operation.summary);
  const { inCluster, dryRun, positional, flagged } = shapeOf(operation);
  for (const field of positional) command.argument(`<${kebabCase(field).toUpperCase()}>`);
  for (const [field, schema] of flagged) addFlag(command, field, schema);
  if (dryRun) command.option("--execute", "make the change; without this it is only shown");
  if (operation.method !== "GET") {
    command.option("--input <JSON>", "any of the fields, as JSON, @FILE or @- for standard input", readJson);
  }

  return withSharedFlags(command, { inCluster }).action(async () => {
    const flags = command.opts();
    const remote = new Remote(flags);
    const given = flagged.filter(([field]) => flags[field] !== undefined);
    const input = await withFilesOpened({
      ...flags.input,
      ...Object.fromEntries(given.map(([field]) => [field, flags[field]])),
      ...Object.fromEntries(positional.map((field, index) => [field, command.args[index]])),
      ...(inCluster && { cluster: await remote.cluster() }),
      ...(dryRun && { dryRun: !flags.execute }),
    });
    await perform(remote, operation, input);
    if (input.dryRun) note("Nothing was changed. Add --execute to do it.");
  });
}
