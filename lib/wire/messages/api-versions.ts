import { defineApi } from "../api";
import {
  array,
  boolean,
  int16,
  int32,
  int64,
  nullable,
  since,
  string,
  struct,
  tagged,
  withDefault,
} from "../codec";

/** Lists what a broker speaks. It is answered before authentication. */
export const ApiVersions = defineApi({
  key: 18,
  versions: { min: 0, max: 5, flexibleFrom: 3 },
  request: {
    clientSoftwareName: since(3, string),
    clientSoftwareVersion: since(3, string),
    clusterId: since(5, nullable(string)),
    nodeId: since(5, withDefault(-1, int32)),
  },
  response: {
    errorCode: int16,
    apiKeys: array(struct({ apiKey: int16, minVersion: int16, maxVersion: int16 })),
    throttleTimeMs: since(1, int32),
    supportedFeatures: since(
      3,
      tagged(0, array(struct({ name: string, minVersion: int16, maxVersion: int16 }))),
    ),
    finalizedFeaturesEpoch: since(3, tagged(1, withDefault(-1n, int64))),
    finalizedFeatures: since(
      3,
      tagged(2, array(struct({ name: string, maxVersionLevel: int16, minVersionLevel: int16 }))),
    ),
    zkMigrationReady: since(3, tagged(3, boolean)),
  },
});
