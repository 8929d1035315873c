import { defineApi } from "../api";
import { array, bytes, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Sets or removes SCRAM credentials. The client salts the password. */
export const AlterUserScramCredentials = defineApi({
  key: 51,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: {
    deletions: array(struct({ name: string, mechanism: int8 })),
    upsertions: array(
      struct({ name: string, mechanism: int8, iterations: int32, salt: bytes, saltedPassword: bytes }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    results: array(struct({ user: string, errorCode: int16, errorMessage: nullable(string) })),
  },
});
