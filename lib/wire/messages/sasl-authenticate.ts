import { defineApi } from "../api";
import { bytes, int16, int64, nullable, since, string } from "../codec";

/** Carries one step of a SASL exchange. */
export const SaslAuthenticate = defineApi({
  key: 36,
  versions: { min: 0, max: 2, flexibleFrom: 2 },
  request: { authBytes: bytes },
  response: {
    errorCode: int16,
    errorMessage: nullable(string),
    authBytes: bytes,
    sessionLifetimeMs: since(1, int64),
  },
});
