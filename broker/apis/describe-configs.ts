import { ConfigResourceType } from "@/lib/wire/enums";
import { DescribeConfigs } from "@/lib/wire/messages";
import { attempt, Refusal } from "../refusal";
import { uniqueBy } from "../system/maps";
import {
  brokerEntries,
  type ConfigResource,
  checkResource,
  groupEntries,
  topicEntriesOf,
} from "./config-entries";
import { defineHandler } from "./handler";
import { whyMissing } from "./topic-description";

/** Without a list of keys, or with an empty one, every setting is given. */
export const describeConfigs = defineHandler(
  DescribeConfigs,
  (request, { configs, metadata }, { rights }) => {
    const topicEntries = topicEntriesOf(configs);
    const entriesOf = (resource: ConfigResource) => {
      const { resourceType, resourceName } = resource;
      checkResource(resource, configs, rights, "DescribeConfigs");
      if (resourceType === ConfigResourceType.Broker) return brokerEntries(configs, resourceName);
      if (resourceType === ConfigResourceType.Group) return groupEntries(configs, resourceName);
      const topic = metadata.topicsByName.get(resourceName);
      if (!topic) throw new Refusal(whyMissing(resourceName), `There is no topic ${resourceName}`);
      return topicEntries(topic.configs);
    };
    return {
      results: uniqueBy(
        request.resources,
        ({ resourceType, resourceName }) => `${resourceType}/${resourceName}`,
      ).map((resource) => {
        const { entries = [], ...outcome } = attempt(() => ({ entries: entriesOf(resource) }));
        const keys = new Set(resource.configurationKeys);
        const wanted = entries.filter(({ name }) => keys.size === 0 || keys.has(name));
        return {
          ...resource,
          ...outcome,
          configs: request.includeSynonyms ? wanted : wanted.map((entry) => ({ ...entry, synonyms: [] })),
        };
      }),
    };
  },
);
