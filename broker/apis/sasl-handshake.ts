import { ErrorCode } from "@/lib/wire/errors";
import { SaslHandshake } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { defineHandler } from "./handler";

/** On a connection that is signed in, it begins authenticating again. A refusal ends the connection. */
export const saslHandshake = defineHandler(
  SaslHandshake,
  ({ mechanism }, _broker, { session: { sasl }, version, flow }) => {
    if (!sasl) return { errorCode: ErrorCode.IllegalSaslState, mechanisms: [] };
    const { errorCode } = attempt(() => sasl.begin(mechanism, version === 0));
    if (errorCode !== ErrorCode.None) flow.endAfterReplies();
    return { errorCode, mechanisms: sasl.credentials.mechanisms };
  },
);
