import { ORPCError } from "@orpc/client";
import { Command, CommanderError } from "commander";
import type { ERRORS } from "@/lib/contract/errors";
import { kebabCase } from "@/lib/contract/words";
import { commandOf } from "./derived";
import { EXIT, Failure } from "./exit";
import { OPERATIONS } from "./operations";
import { note } from "./output";
import { SHORTCUTS } from "./shortcuts";
import { layOut } from "./tables";

/** Trying these again would send or shift twice. */
const HALF_DONE: string[] = [
  "SEND_UNCONFIRMED",
  "IMPORT_STOPPED",
  "OFFSETS_PARTLY_CHANGED",
] satisfies (keyof typeof ERRORS)[];

/** `osprey topics` lists them, and `osprey health` gets it. */
function subjectCommand(name: string): Command | undefined {
  const operations = OPERATIONS.filter(({ subject }) => kebabCase(subject) === name);
  if (operations.length === 0) return undefined;
  const command = new Command(name);
  const usual = ["list", "get"].find((verb) => operations.some((operation) => operation.verb === verb));
  for (const operation of operations) {
    command.addCommand(commandOf(operation), { isDefault: operation.verb === usual });
  }
  return command;
}

function listCommands() {
  const rows = OPERATIONS.filter(({ subject }) => !Object.hasOwn(SHORTCUTS, subject));
  const derived = rows.map(({ subject, verb, summary }) => [kebabCase(`${subject} ${verb}`), summary]);
  const shortcuts = Object.entries(SHORTCUTS).map(([name, make]) => [name, make().description()]);
  console.log(layOut([...shortcuts, ...derived], false));
}

function throwOnUsageErrors(command: Command): Command {
  command.commands.forEach(throwOnUsageErrors);
  return command.exitOverride().configureOutput({ outputError: () => {} });
}

function toFailure(error: unknown, name: string): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof ORPCError) {
    const kind = HALF_DONE.includes(error.code) ? "partial" : error.status > 500 ? "unavailable" : "refused";
    return new Failure(kind, error.message);
  }
  if (error instanceof CommanderError) {
    const problem =
      error.code === "commander.help"
        ? "Name a command."
        : error.message
            .replace("error: ", "")
            .replace(/^too many arguments for 'list'.*/, "No such command.");
    return new Failure("usage", `${problem.replaceAll("\n", " ")} (see osprey ${name} --help)`);
  }
  return new Failure("refused", error instanceof Error ? error.message : String(error));
}

/** Runs a command on a running Osprey. False when there is none of that name. */
export async function runRemote([name = "", ...rest]: string[]): Promise<boolean> {
  const command =
    name === "commands"
      ? new Command(name).action(listCommands)
      : Object.hasOwn(SHORTCUTS, name)
        ? SHORTCUTS[name]?.()
        : subjectCommand(name);
  if (!command) return false;
  // `osprey consume orders | head` ends when its reader does.
  process.stdout.on("error", ({ code }) => process.exit(code === "EPIPE" ? 0 : EXIT.refused));
  try {
    await throwOnUsageErrors(command.name(`osprey ${name}`)).parseAsync(rest, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return true;
    const failure = toFailure(error, name);
    note(failure.message);
    process.exitCode = EXIT[failure.kind];
  }
  return true;
}
