import { ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Broker } from "../broker";
import { checkOverrides } from "../config/validation";
import { configKey, type Overrides } from "../controller/metadata";
import { Refusal } from "../refusal";
import { repeated } from "../system/maps";
import { type ConfigResource, checkResource } from "./config-entries";
import type { Call } from "./handler";

/** What both ways of altering settings share. Each resource changes whole or not at all, and at once. */
export async function changeConfigs<Resource extends ConfigResource & { configs: { name: string }[] }>(
  { resources, validateOnly }: { resources: Resource[]; validateOnly: boolean },
  { controller, configs, topics }: Broker,
  { rights }: Call,
  overridesAfter: (resource: Resource, before: Overrides) => Iterable<readonly [string, string | null]>,
) {
  const keyOf = ({ resourceType, resourceName }: ConfigResource) => configKey(resourceType, resourceName);
  const namedTwice = repeated(resources.map(keyOf));
  const results = await controller.changeEach(
    resources,
    (resource, draft) => {
      const { resourceType, resourceName } = resource;
      checkResource(resource, configs, rights, "AlterConfigs");
      if (namedTwice.has(keyOf(resource)) || repeated(resource.configs.map(({ name }) => name)).size > 0) {
        throw new Refusal(ErrorCode.InvalidRequest, "A resource, or one of its settings, is named twice");
      }
      const topic = resourceType === ConfigResourceType.Topic ? topics.named(resourceName) : undefined;
      const before = topic?.configs ?? configs.overrides(resourceType, resourceName);
      const after = checkOverrides(configs, resourceType, overridesAfter(resource, before));
      if (topic) draft.put("topic", topic.id, { ...topic, configs: after });
      else draft.put("config", keyOf(resource), Object.keys(after).length > 0 ? after : null);
    },
    validateOnly,
  );
  return { responses: results.map(({ item, ...outcome }) => ({ ...item, ...outcome })) };
}

export function refuseNull(name: string, value: string | null): string {
  if (value === null) throw new Refusal(ErrorCode.InvalidRequest, `${name} needs a value`);
  return value;
}
