import { ErrorCode } from "@/lib/wire/errors";
import { SaslAuthenticate } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { sleep } from "../system/clock";
import { defineHandler } from "./handler";

const NO_BYTES = Buffer.alloc(0);

/** A wrong password is answered late and ends the connection, which slows down guessing. */
export const saslAuthenticate = defineHandler(
  SaslAuthenticate,
  async (request, { configs, host }, { session, flow }) => {
    const { sasl, endpoint } = session;
    if (!sasl || session.isAuthenticated) {
      return {
        errorCode: ErrorCode.IllegalSaslState,
        errorMessage: "No authentication is under way",
        authBytes: NO_BYTES,
      };
    }
    if (!sasl.mechanism) return void flow.endAfterReplies();
    const { authBytes = NO_BYTES, ...outcome } = attempt(() => ({ authBytes: sasl.step(request.authBytes) }));
    if (outcome.errorCode !== ErrorCode.None) {
      flow.endAfterReplies();
      const delayMs = configs.number("connection.failed.authentication.delay.ms");
      await sleep(host.clock, delayMs);
    }
    const lifetimeMs = session.isAuthenticated
      ? Number(configs.ofListener(endpoint.name, "connections.max.reauth.ms"))
      : 0;
    if (lifetimeMs > 0) session.expiresAtMs = host.clock.monotonicMs() + lifetimeMs;
    return { ...outcome, authBytes, sessionLifetimeMs: BigInt(lifetimeMs) };
  },
);
