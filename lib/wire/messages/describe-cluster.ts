import { defineApi } from "../api";
import { array, boolean, int8, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Lists the brokers without the cost of listing topics. */
export const DescribeCluster = defineApi({
  key: 60,
  versions: { min: 0, max: 2, flexibleFrom: 0 },
  request: {
    includeClusterAuthorizedOperations: boolean,
    endpointType: since(1, withDefault(1, int8)),
    includeFencedBrokers: since(2, boolean),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    endpointType: since(1, withDefault(1, int8)),
    clusterId: string,
    controllerId: withDefault(-1, int32),
    brokers: array(
      struct({
        brokerId: int32,
        host: string,
        port: int32,
        rack: nullable(string),
        isFenced: since(2, boolean),
      }),
    ),
    clusterAuthorizedOperations: withDefault(-2147483648, int32),
  },
});
