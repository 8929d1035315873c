import type { Config, ConnectClient } from "@/lib/connect/client";
import { isSecretName } from "@/lib/connect/secrets";
import type { ConnectorSetting } from "@/lib/contract/connectors";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { ServiceError } from "@/lib/kafka/http-service";
import { operations } from "../implement";
import { secretsOf, withConnect } from "./connect";

interface Edit {
  connector: string;
  set: Config;
  remove: string[];
}

async function applied(
  client: ConnectClient,
  before: Config,
  { connector, set, remove }: Edit,
): Promise<Config> {
  const diverted = (await secretsOf(client, before)).divertedBy(set, remove);
  if (diverted.length > 0) throw refusal("SECRETS_NEEDED", { secrets: diverted.join(", ") });
  const kept = Object.entries(before).filter(([name]) => !remove.includes(name));
  const config: Config = { name: connector, ...Object.fromEntries(kept), ...set };
  if (config.name !== connector)
    throw refusal("INVALID_INPUT", { problem: `Its name setting must be ${connector}.` });
  if (!config["connector.class"]) throw refusal("INVALID_INPUT", { problem: "connector.class is missing." });
  return config;
}

/** The worker's verdict on each setting. Its answer repeats the values, which are left out here. */
async function settingsOf(client: ConnectClient, config: Config): Promise<ConnectorSetting[]> {
  const secrets = await secretsOf(client, config);
  const verdicts = await client.validate(config).catch((error) => {
    if (!(error instanceof ServiceError) || error.status === 0) throw error;
    // A worker answers 500 to some mistakes, such as a sink with no topics.
    throw new ServiceError(secrets.scrub(error.message), error.status === 500 ? 400 : error.status);
  });
  const settings = new Map<string, ConnectorSetting>();
  for (const { definition, value } of verdicts) {
    const name = definition?.name ?? value?.name ?? "";
    const errors = (value?.errors ?? []).map((error) => secrets.scrub(error));
    settings.set(name, {
      name,
      required: definition?.required ?? false,
      secret: definition?.type === "PASSWORD" || isSecretName(name),
      important: definition?.importance === "HIGH",
      default: definition?.default_value ?? null,
      help: definition?.documentation ?? "",
      choices: value?.recommended_values ?? [],
      errors: [...new Set([...(settings.get(name)?.errors ?? []), ...errors])],
    });
  }
  return [...settings.values()];
}

async function requireValid(client: ConnectClient, config: Config) {
  const settings = await settingsOf(client, config);
  const problems = settings.flatMap(({ name, errors }) => errors.map((error) => `${name}: ${error}`));
  if (problems.length > 0) throw refusal("CONNECTOR_INVALID", { problems: problems.join(" ") });
}

export const validate = operations.connectors.validate.handler(({ input, context }) =>
  withConnect(context, input.cluster, async ({ client }) => {
    const before = input.isNew ? {} : await client.config(input.connector);
    const settings = await settingsOf(client, await applied(client, before, input));
    return { valid: settings.every(({ errors }) => errors.length === 0), settings };
  }),
);

export const create = operations.connectors.create.handler(
  ({ input: { cluster, connector, config: set }, context }) =>
    withConnect(context, cluster, async (watch) => {
      const { client } = watch;
      const config = await applied(client, {}, { connector, set, remove: [] });
      context.noteInAudit({ after: (await secretsOf(client, config)).hidden });
      await requireValid(client, config);
      await client.create(connector, config);
      await watch.showChange(
        connector,
        (found) => found !== undefined && found.status.connector.state !== "UNASSIGNED",
      );
      return DONE;
    }),
);

export const update = operations.connectors.update.handler(({ input, context }) =>
  withConnect(context, input.cluster, async (watch) => {
    const { client } = watch;
    const before = await client.config(input.connector);
    const after = await applied(client, before, input);
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    const [old, next] = [await secretsOf(client, before), await secretsOf(client, after)];
    context.noteInAudit({ before: old.hidden, after: next.hidden, changed });
    if (changed.length === 0) return DONE;
    await requireValid(client, after);
    await client.update(input.connector, after);
    await watch.showChange(input.connector, (found) =>
      changed.every((name) => found?.config[name] === after[name]),
    );
    return DONE;
  }),
);
