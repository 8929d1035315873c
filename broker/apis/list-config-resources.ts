import { ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { ListConfigResources } from "@/lib/wire/messages";
import { defineHandler } from "./handler";

/** Version 0 knows only client metrics, of which this broker has none. */
export const listConfigResources = defineHandler(
  ListConfigResources,
  ({ resourceTypes }, { metadata, controller }, { rights, version }) => {
    const failure = (errorCode: number) => ({ errorCode, configResources: [] });
    if (!rights.may("DescribeConfigs", "Cluster")) return failure(ErrorCode.ClusterAuthorizationFailed);
    const known: number[] = Object.values(ConfigResourceType);
    if (resourceTypes.some((type) => !known.includes(type))) return failure(ErrorCode.UnsupportedVersion);
    const groupPrefix = `${ConfigResourceType.Group}/`;
    const names: Record<number, string[]> = {
      [ConfigResourceType.Topic]: [...metadata.topicsByName.keys()],
      [ConfigResourceType.Broker]: controller.nodeIds.map(String),
      [ConfigResourceType.Group]: [...metadata.config.keys()].flatMap((key) =>
        key.startsWith(groupPrefix) ? key.slice(groupPrefix.length) : [],
      ),
    };
    const types = known.filter(
      (type) => version > 0 && (resourceTypes.length === 0 || resourceTypes.includes(type)),
    );
    return {
      errorCode: ErrorCode.None,
      configResources: types.flatMap((resourceType) =>
        (names[resourceType] ?? []).map((resourceName) => ({ resourceType, resourceName })),
      ),
    };
  },
);
