import type { ResponseOf } from "@/lib/wire/api";
import { ConfigOperation, ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeConfigs, IncrementalAlterConfigs } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import { KafkaError, throwIfFailed, unanswered } from "./errors";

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

/** Some settings of many topics, with their sources. Each topic's answer may be an error. */
export async function describeManyTopics(
  client: KafkaClient,
  topics: string[],
  configurationKeys: string[],
  includeSynonyms = false,
): Promise<Described["results"]> {
  const described: Described["results"] = [];
  for (const run of chunks(topics, TOPICS_PER_REQUEST)) {
    const resourceType = ConfigResourceType.Topic;
    const resources = run.map((resourceName) => ({ resourceType, resourceName, configurationKeys }));
    described.push(...(await client.sendToAny(DescribeConfigs, { resources, includeSynonyms })).results);
  }
  return described;
}

/** A few settings of many topics. A topic that fails is left out. */
export async function readTopicSettings(client: KafkaClient, topics: string[], configurationKeys: string[]) {
  const settings = new Map<string, Map<string, string | null>>();
  for (const { errorCode, resourceName, configs } of await describeManyTopics(
    client,
    topics,
    configurationKeys,
  )) {
    if (errorCode !== ErrorCode.None) continue;
    settings.set(resourceName, new Map(configs.map(({ name, value }) => [name, value])));
  }
  return settings;
}

/** Whose settings: a topic's, one broker's, or those that all brokers fall back on. */
export type ConfigOwner = { topic: string } | { broker: number } | { allBrokers: true };

export interface OwnedEdits {
  owner: ConfigOwner;
  /** A null value removes its override. */
  edits: { name: string; value: string | null }[];
}

function toResource({ owner, edits }: OwnedEdits) {
  const configs = edits.map((edit) => ({
    ...edit,
    configOperation: edit.value === null ? ConfigOperation.Delete : ConfigOperation.Set,
  }));
  if ("topic" in owner) return { resourceType: ConfigResourceType.Topic, resourceName: owner.topic, configs };
  const resourceName = "broker" in owner ? String(owner.broker) : "";
  return { resourceType: ConfigResourceType.Broker, resourceName, configs };
}

/** Each owner's edits are all or nothing, and its other overrides stay. Gives those that failed, and why. */
export async function alterEach(client: KafkaClient, changes: OwnedEdits[], { validateOnly = false } = {}) {
  const failures: { change: OwnedEdits; error: unknown }[] = [];
  async function send(run: OwnedEdits[], broker?: number) {
    const request = { resources: run.map(toResource), validateOnly };
    const answer = await (broker === undefined
      ? client.sendToAny(IncrementalAlterConfigs, request)
      : client.send(broker, IncrementalAlterConfigs, request)
    ).catch((error) => unanswered(error) ?? void failures.push(...run.map((change) => ({ change, error }))));
    for (const { resourceName, errorCode, errorMessage } of answer?.responses ?? []) {
      if (errorCode === ErrorCode.None) continue;
      const change = run[request.resources.findIndex((asked) => asked.resourceName === resourceName)];
      if (change) failures.push({ change, error: new KafkaError(errorCode, errorMessage) });
    }
  }
  await Promise.all([
    // Only a broker itself can check its own settings.
    ...changes.map((change) => "broker" in change.owner && send([change], change.owner.broker)),
    ...chunks(
      changes.filter(({ owner }) => !("broker" in owner)),
      TOPICS_PER_REQUEST,
    ).map((run) => send(run)),
  ]);
  return failures;
}

/** Throws the first failure, once every request has ended. */
export async function alterConfigs(...call: Parameters<typeof alterEach>): Promise<void> {
  const [failure] = await alterEach(...call);
  if (failure) throw failure.error;
}
