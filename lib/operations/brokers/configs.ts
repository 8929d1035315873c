import { refusal } from "@/lib/contract/errors";
import type { ConfigChange, ConfigScope } from "@/lib/contract/topics-configs";
import { alterConfigs, type Config, describeBrokerConfigs } from "@/lib/kafka/configs";
import { ConfigSource } from "@/lib/wire/enums";
import { withKafka } from "../clusters/kafka-refusals";
import { brokerIn, monitorOf, viewOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";
import { awaitSpread, type ConfigEdit, diffConfigs, toEdits } from "../topics/config-changes";
import { toEntries } from "../topics/config-entries";

/** Topics without an override of their own take these over at once. */
const RETENTION_KEY = /^log\.((local\.)?retention\.(ms|bytes)|cleanup\.policy)$/;

interface Subject {
  cluster: string;
  broker: number;
  scope: ConfigScope;
}

/** The setting as it would be without this broker's own override. */
function clusterWide(config: Config): Config {
  if (config.configSource !== ConfigSource.DynamicBroker) return config;
  const synonyms = config.synonyms.filter(({ source }) => source !== ConfigSource.DynamicBroker);
  const { source = ConfigSource.Default, name, value } = synonyms[0] ?? {};
  return { ...config, synonyms, configSource: source, value: name === config.name ? (value ?? null) : null };
}

async function readEntries(context: Context, { cluster, broker, scope }: Subject) {
  const { state } = brokerIn(viewOf(context, cluster), broker);
  if (state !== "up")
    throw refusal("CLUSTER_UNREACHABLE", { cluster, detail: `Broker ${broker} is ${state}.` });
  const configs = await describeBrokerConfigs(monitorOf(context, cluster).client, broker);
  return toEntries(scope === "cluster" ? configs.map(clusterWide) : configs);
}

/** Writes the edit, or only has the cluster check it. */
async function alter(context: Context, input: Subject & ConfigEdit, validateOnly: boolean) {
  const { cluster, broker, scope } = input;
  const entries = await readEntries(context, input);
  const changes = diffConfigs(entries, input, scope);
  const entryOf = ({ name }: ConfigChange) => entries.find((entry) => entry.name === name);
  const fixed = changes.find((change) => entryOf(change)?.readOnly);
  if (fixed) {
    throw refusal("INVALID_CONFIG", {
      name: fixed.name,
      problem: "it changes only in the broker's file, by a restart",
    });
  }
  if (changes.length > 0) {
    const owner = scope === "broker" ? { broker } : { allBrokers: true as const };
    await alterConfigs(monitorOf(context, cluster).client, [{ owner, edits: toEdits(changes) }], {
      validateOnly,
    });
  }
  return {
    // Neither the answer nor the audit log may repeat a password.
    changes: changes.map((change) => (entryOf(change)?.sensitive ? { ...change, after: null } : change)),
    mayDeleteData: changes.some(({ name }) => RETENTION_KEY.test(name)),
  };
}

export const configs = operations.brokers.configs.handler(async ({ input, context }) => {
  const items = await withKafka(input, () => readEntries(context, input));
  return { items, total: items.length };
});

export const previewConfigs = operations.brokers.previewConfigs.handler(({ input, context }) =>
  withKafka(input, () => alter(context, input, true)),
);

export const updateConfigs = operations.brokers.updateConfigs.handler(({ input, context }) =>
  withKafka(input, async () => {
    const plan = await alter(context, input, false);
    const { changes } = plan;
    context.noteInAudit({ changes });
    if (changes.length === 0) return plan;
    context.services.history.mark(input.cluster, {
      time: Date.now(),
      type: "config-edit",
      kind: "broker",
      name: String(input.broker),
      detail: changes.map(({ name }) => name).join(", "),
    });
    await awaitSpread(() => readEntries(context, input), changes, input.scope);
    return plan;
  }),
);
