import { Command, Option } from "commander";
import { StartError } from "@/broker/start-error";
import { ROLES } from "@/lib/contract/roles";
import { version } from "@/package.json";
import {
  type Definition,
  type Entries,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
} from "../settings/catalogue";
import { loadSettings } from "../settings/load";
import type { TokenOptions } from "./accounts";

// Each command imports its own code, so that `osprey broker` loads nothing of the dashboard.

const DATA_SETTINGS: SettingName[] = ["config", "data-dir"];
const BROKER_SETTINGS: SettingName[] = [
  ...DATA_SETTINGS,
  "ephemeral",
  "broker-host",
  "broker-port",
  "brokers",
  "broker-config",
  "set",
  "log-level",
];

const flags: Entries = {};
const settings = () => loadSettings(flags, process.env);

function withSettings(command: Command, names: SettingName[]): Command {
  for (const name of names) {
    const { argument, help, fallback, many }: Definition = SETTINGS[name];
    const note = fallback ? ` (default: ${fallback})` : many ? " (repeatable)" : "";
    command.option(`--${name}${argument ? ` <${argument}>` : ""}`, help + note);
    command.on(`option:${name}`, (value = "true") => {
      flags[name] = [...(flags[name] ?? []), { value, source: `--${name}` }];
    });
  }
  return command;
}

/** The commands that work on this machine, not through a running Osprey. */
export const program = new Command("osprey")
  .description("A Kafka dashboard with a Kafka inside.")
  .version(version)
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) => {
      write(`osprey: ${text.replace("error: ", "").trim().replaceAll("\n", " ")} (see osprey --help)\n`);
    },
  });

withSettings(program.command("broker"), BROKER_SETTINGS)
  .description("run the broker alone")
  .action(async () => (await import("./broker")).runBroker(await settings()));

const token = program.command("token").description("manage API tokens");
withSettings(token.command("create"), DATA_SETTINGS)
  .description("print a new API token")
  .addOption(new Option("--role <ROLE>", "what the token may do").choices(ROLES).makeOptionMandatory())
  .option("--name <NAME>", "what the audit log calls it", "cli")
  .option("--content", "let it read message content (default for admin)")
  .option("--no-content", "keep message content from it")
  .option("--clusters <PATTERNS>", "narrow it to these clusters")
  .option("--topics <PATTERNS>", "narrow it to these topics, such as 'orders-*, !*-test'")
  .option("--groups <PATTERNS>", "narrow it to these groups")
  .option("--expires <TIME>", "how long it lasts, such as 90d (default: until it is revoked)")
  .action(async (options: TokenOptions) =>
    (await import("./accounts")).createToken(await settings(), options),
  );
withSettings(token.command("revoke <TOKEN>"), DATA_SETTINGS)
  .description("end a token's access")
  .action(async (secret: string) => (await import("./accounts")).revokeToken(await settings(), secret));

withSettings(program.command("admin").description("recover access").command("reset-password"), DATA_SETTINGS)
  .description("give admin a new random password and print it")
  .action(async () => (await import("./accounts")).resetPassword(await settings()));

const REMOTE_HELP = `
On a running Osprey, with an API token in OSPREY_TOKEN:
  topics, groups, brokers       list them; --help shows what else each can do
  lag [GROUP]                   every group's lag, or why one is behind
  configs TOPIC                 show or change a topic's settings
  produce TOPIC, consume TOPIC  send and read messages
  export TOPIC, import TOPIC    move them as JSON Lines
  sql STATEMENT                 query topics
  commands                      list all the others`;

withSettings(program, SETTING_NAMES)
  .addHelpText("after", REMOTE_HELP)
  .allowExcessArguments()
  .action(async () => {
    const [word] = program.args;
    if (word) throw new StartError(`There is no command "${word}". See osprey --help.`);
    await (await import("./serve")).serve(await settings());
  });
