import { defineApi } from "../api";
import { array, int16, string } from "../codec";

/** Picks a SASL mechanism. After version 0 the tokens follow as bare frames. */
export const SaslHandshake = defineApi({
  key: 17,
  versions: { min: 0, max: 1 },
  request: { mechanism: string },
  response: { errorCode: int16, mechanisms: array(string) },
});
