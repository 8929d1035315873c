import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, since, string, struct, until } from "../codec";

/** Finds the broker in charge of a group (key type 0) or a transactional id (1). */
export const FindCoordinator = defineApi({
  key: 10,
  versions: { min: 0, max: 6, flexibleFrom: 3 },
  request: { key: until(3, string), keyType: since(1, int8), coordinatorKeys: since(4, array(string)) },
  response: {
    throttleTimeMs: since(1, int32),
    errorCode: until(3, int16),
    errorMessage: since(1, until(3, nullable(string))),
    nodeId: until(3, int32),
    host: until(3, string),
    port: until(3, int32),
    coordinators: since(
      4,
      array(
        struct({
          key: string,
          nodeId: int32,
          host: string,
          port: int32,
          errorCode: int16,
          errorMessage: nullable(string),
        }),
      ),
    ),
  },
});
