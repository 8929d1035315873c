import type { ResponseOf } from "@/lib/wire/api";
import { ConfigOperation, ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeConfigs, IncrementalAlterConfigs } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";

type Described = ResponseOf<typeof DescribeConfigs>;
export type Config = Described["results"][number]["configs"][number];

const TOPICS_PER_REQUEST = 500;

const everythingOf = (resourceType: number, resourceName: string) => ({
  resources: [{ resourceType, resourceName }],
  includeSynonyms: true,
  includeDocumentation: true,
});

function onlyResult({ results: [result] }: Described): Config[] {
  throwIfFailed(result);
  return result?.configs ?? [];
}

export async function describeTopicConfigs(client: KafkaClient, topic: string): Promise<Config[]> {
  return onlyResult(await client.sendToAny(DescribeConfigs, everythingOf(ConfigResourceType.Topic, topic)));
}

export async function describeBrokerConfigs(client: KafkaClient, broker: number): Promise<Config[]> {
  const request = everythingOf(ConfigResourceType.Broker, String(broker));
  return onlyResult(await client.send(broker, DescribeConfigs, request));
}

/** A few settings of many topics. A topic that fails is left out. */
export async function readTopicSettings(client: KafkaClient, topics: string[], configurationKeys: string[]) {
  const settings = new Map<string, Map<string, string | null>>();
  for (const run of chunks(topics, TOPICS_PER_REQUEST)) {
    const resourceType = ConfigResourceType.Topic;
    const resources = run.map((resourceName) => ({ resourceType, resourceName, configurationKeys }));
    const { results } = await client.sendToAny(DescribeConfigs, { resources });
    for (const { errorCode, resourceName, configs } of results) {
      if (errorCode !== ErrorCode.None) continue;
      settings.set(resourceName, new Map(configs.map(({ name, value }) => [name, value])));
    }
  }
  return settings;
}

/** All or nothing, and other overrides stay. A null value removes its override. */
export async function alterTopicConfigs(
  client: KafkaClient,
  topic: string,
  edits: { name: string; value: string | null }[],
  { validateOnly = false } = {},
): Promise<void> {
  const configs = edits.map((edit) => ({
    ...edit,
    configOperation: edit.value === null ? ConfigOperation.Delete : ConfigOperation.Set,
  }));
  const resources = [{ resourceType: ConfigResourceType.Topic, resourceName: topic, configs }];
  throwIfFailed((await client.sendToAny(IncrementalAlterConfigs, { resources, validateOnly })).responses[0]);
}
