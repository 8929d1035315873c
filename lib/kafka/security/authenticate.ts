import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { SaslAuthenticate, SaslHandshake } from "@/lib/wire/messages";
import { throwIfFailed } from "../errors";
import type { Login } from "./login";

type Send = <A extends Api>(api: A, request: RequestInput<A>) => Promise<ResponseOf<A>>;

/** Logs in, the first time or again. Gives the session's length in milliseconds, which may be infinite. */
export async function authenticate(send: Send, login: Login): Promise<number> {
  const handshake = await send(SaslHandshake, { mechanism: login.mechanism });
  const offered = handshake.mechanisms.join(", ");
  if (handshake.errorCode === ErrorCode.UnsupportedSaslMechanism) {
    const kerberos = offered.includes("GSSAPI") ? ". Osprey does not support Kerberos (GSSAPI)" : "";
    throw new Error(`it offers ${offered}, not ${login.mechanism}${kerberos}`);
  }
  if (handshake.errorCode !== ErrorCode.None) throw new Error("this listener takes no login");

  let sessionMs = 0;
  await login.run(async (message) => {
    const answer = await send(SaslAuthenticate, { authBytes: Buffer.from(message) });
    throwIfFailed(answer);
    sessionMs = Number(answer.sessionLifetimeMs);
    return answer.authBytes.toString();
  });
  return sessionMs > 0 ? sessionMs : Number.POSITIVE_INFINITY;
}
