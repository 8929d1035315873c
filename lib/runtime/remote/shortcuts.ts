import { Command } from "commander";
import { consume } from "./consume";
import { commandOf, perform } from "./derived";
import { addFlag, addPair } from "./flags";
import { operationNamed } from "./operations";
import { produce } from "./produce";
import { Remote, withSharedFlags } from "./remote";
import { layOut, printable, table } from "./tables";

function lag(): Command {
  const command = new Command().description("Every group's lag, the worst first, or why one group is behind");
  return withSharedFlags(command.argument("[GROUP]")).action(async (group: string | undefined, flags) => {
    const remote = new Remote(flags);
    const cluster = await remote.cluster();
    if (group === undefined) return perform(remote, operationNamed("groups", "list"), { cluster });
    const answer = await remote.api.lag.explain({ cluster, group });
    const { sentences, worstPartitions, partitionCount } = answer;
    const more = partitionCount - worstPartitions.length;
    const rest = more > 0 ? [`and ${more} more, which "osprey groups get" lists`] : [];
    await remote.show(answer, () =>
      [...sentences.map(printable), "", table(worstPartitions), ...rest].join("\n"),
    );
  });
}

function configs(): Command {
  const command = new Command()
    .description("Show a topic's settings, or change them")
    .argument("<TOPIC>")
    .option("--set <KEY=VALUE>", "such as retention.ms=7d (repeatable)", addPair)
    .option("--remove <KEY>", "an override to drop (repeatable)", (key, keys: string[] = []) => [
      ...keys,
      key,
    ])
    .option("--preview", "show what would change, and change nothing");
  return withSharedFlags(command).action(async (topic: string, { set, remove, preview, ...flags }) => {
    const remote = new Remote(flags);
    const verb = set || remove ? (preview ? "previewConfigs" : "updateConfigs") : "configs";
    await perform(remote, operationNamed("topics", verb), {
      cluster: await remote.cluster(),
      topic,
      set,
      remove,
    });
  });
}

const sqlCell = (value: unknown) =>
  printable(typeof value === "object" ? JSON.stringify(value) : String(value));

function sql(): Command {
  const command = new Command().description("Query topics with SQL").argument("<STATEMENT>");
  addFlag(command, "limit", { type: "integer", description: "The most rows to show", default: 1000 });
  addFlag(command, "format", { type: "string", description: "Print every row as csv or jsonl" });
  return withSharedFlags(command).action(async (statement: string, { limit, format, ...flags }) => {
    const remote = new Remote(flags);
    const query = { cluster: await remote.cluster(), sql: statement };
    if (format) return perform(remote, operationNamed("sql", "export"), { ...query, format });
    const answer = await remote.api.sql.query({ ...query, limit });
    const headings = answer.columns.map(({ name }) => printable(name));
    await remote.show(answer, () => layOut([headings, ...answer.rows.map((row) => row.map(sqlCell))]));
  });
}

/** The everyday jobs, in fewer words than their operations take. */
export const SHORTCUTS: Record<string, () => Command> = {
  lag,
  configs,
  produce,
  consume,
  sql,
  export: () => commandOf(operationNamed("transfers", "export")),
  import: () => commandOf(operationNamed("transfers", "import")),
};
