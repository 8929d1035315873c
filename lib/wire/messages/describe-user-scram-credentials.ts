import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Lists SCRAM users with their mechanisms, never their secrets. */
export const DescribeUserScramCredentials = defineApi({
  key: 50,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: { users: nullable(array(struct({ name: string }))) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    results: array(
      struct({
        user: string,
        errorCode: int16,
        errorMessage: nullable(string),
        credentialInfos: array(struct({ mechanism: int8, iterations: int32 })),
      }),
    ),
  },
});
