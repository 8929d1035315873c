import { ErrorCode } from "@/lib/wire/errors";
import { ApiVersions, Produce } from "@/lib/wire/messages";
import { defineHandler, type Handler } from "./handler";

const SOFTWARE_NAME = /^[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?$/;

/** Clients use the second transaction protocol and KIP-848 only where these are finalized. */
const FEATURES = { "group.version": 1, "transaction.version": 2 };

/** librdkafka before 2.11 compresses only if Produce is offered from version 0, so Kafka offers it too. */
const rangeOf = ({ key, versions }: Handler["api"]) => ({
  apiKey: key,
  minVersion: key === Produce.key ? 0 : versions.min,
  maxVersion: versions.max,
});

/** Tells a client from the future which version of this request to try instead. */
export const unsupportedVersionReply = {
  errorCode: ErrorCode.UnsupportedVersion,
  apiKeys: [rangeOf(ApiVersions)],
};

/** Computed from the handlers, so that nothing is offered that is not served. */
export function apiVersions(handlers: Handler[]): Handler {
  const apiKeys = [ApiVersions, ...handlers.map(({ api }) => api)]
    .map(rangeOf)
    .sort((left, right) => left.apiKey - right.apiKey);
  const features = Object.entries(FEATURES);
  return defineHandler(ApiVersions, (request, broker, { version }) => {
    const { clientSoftwareName, clientSoftwareVersion, clusterId, nodeId } = request;
    const isNamed =
      version < 3 || (SOFTWARE_NAME.test(clientSoftwareName) && SOFTWARE_NAME.test(clientSoftwareVersion));
    if (!isNamed || (clusterId === null) !== (nodeId === -1))
      return { errorCode: ErrorCode.InvalidRequest, apiKeys: [] };
    if (clusterId !== null && (clusterId !== broker.clusterId || nodeId !== broker.configs.nodeId)) {
      return { errorCode: ErrorCode.RebootstrapRequired, apiKeys: [] };
    }
    return {
      errorCode: ErrorCode.None,
      apiKeys,
      // Clients before version 4 reject a feature whose lowest level is 0.
      supportedFeatures:
        version < 4 ? undefined : features.map(([name, maxVersion]) => ({ name, minVersion: 0, maxVersion })),
      finalizedFeaturesEpoch: BigInt(broker.metadataLog.highWatermark),
      finalizedFeatures: features.map(([name, level]) => ({
        name,
        minVersionLevel: level,
        maxVersionLevel: level,
      })),
    };
  });
}
