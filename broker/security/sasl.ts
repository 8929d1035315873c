import { randomBytes, timingSafeEqual } from "node:crypto";
import { ErrorCode } from "@/lib/wire/errors";
import { SCRAM_MECHANISMS, type ScramMechanism, scramHash, scramHmac } from "@/lib/wire/scram";
import { Refusal } from "../refusal";
import type { Credentials } from "./credentials";

/** Yields each challenge and is resumed with the client's answer. It ends with the user and its last words. */
type Exchange = Generator<string, { user: string; reply: string }, string>;

const failure = (reason = "Invalid username or password") =>
  new Refusal(ErrorCode.SaslAuthenticationFailed, `Authentication failed: ${reason}`);

// biome-ignore lint/correctness/useYield: PLAIN ends with the client's first message
function* plain(credentials: Credentials, message: string): Exchange {
  const [actingAs, user, password, ...rest] = message.split("\0");
  if (!user || !password || rest.length > 0) throw failure("The message is not a PLAIN response");
  if (!credentials.isPlainPassword(user, password)) throw failure();
  if (actingAs && actingAs !== user) throw failure("A user cannot act as another");
  return { user, reply: "" };
}

const CLIENT_FIRST = /^([ny],(?:a=([^,]+))?,)(n=([^,]+),r=([^,]+)(?:,.*)?)$/s;
const CLIENT_FINAL = /^(c=([^,]+),r=([^,]+)(?:,.*)?),p=([^,]+)$/s;

function* scram(credentials: Credentials, mechanism: ScramMechanism, message: string): Exchange {
  const [, header = "", actingAs, clientFirst, name, clientNonce] = CLIENT_FIRST.exec(message) ?? [];
  if (!name || (actingAs && actingAs !== name)) throw failure("The message is not a SCRAM opening");
  const user = name.replaceAll("=2C", ",").replaceAll("=3D", "=");
  const credential = credentials.scram(user, mechanism);
  if (!credential) throw failure();

  const nonce = clientNonce + randomBytes(18).toString("hex");
  const serverFirst = `r=${nonce},s=${credential.salt},i=${credential.iterations}`;
  const [, clientFinal, binding, echoedNonce, proof = ""] = CLIENT_FINAL.exec(yield serverFirst) ?? [];
  // librdkafka before 2.6.1 repeats its own nonce in front, which Kafka 3 accepts too.
  if (!echoedNonce?.endsWith(nonce) || binding !== Buffer.from(header).toString("base64")) throw failure();

  const transcript = `${clientFirst},${serverFirst},${clientFinal}`;
  const storedKey = Buffer.from(credential.storedKey, "base64");
  const signature = scramHmac(mechanism, storedKey, transcript);
  const clientKey = Buffer.from(
    Buffer.from(proof, "base64").map((byte, index) => byte ^ (signature[index] ?? 0)),
  );
  if (!timingSafeEqual(scramHash(mechanism, clientKey), storedKey)) throw failure();
  const serverSignature = scramHmac(mechanism, Buffer.from(credential.serverKey, "base64"), transcript);
  return { user, reply: `v=${serverSignature.toString("base64")}` };
}

/** One connection's way through SASL, the first time and each time that it authenticates again. */
export class SaslSession {
  user?: string;
  /** Between a handshake and the end of its exchange. */
  mechanism?: string;
  /** After a handshake of version 0, the tokens come as bare frames. */
  usesBareFrames = false;
  private exchange?: Exchange;

  constructor(readonly credentials: Credentials) {}

  begin(mechanism: string, usesBareFrames: boolean): void {
    if (this.mechanism) throw new Refusal(ErrorCode.IllegalSaslState);
    if (!this.credentials.mechanisms.includes(mechanism))
      throw new Refusal(ErrorCode.UnsupportedSaslMechanism);
    this.mechanism = mechanism;
    this.usesBareFrames = usesBareFrames;
  }

  step(token: Buffer): Buffer {
    if (!this.mechanism) throw new Refusal(ErrorCode.IllegalSaslState, "SaslHandshake must come first");
    const message = token.toString();
    const scramMechanism = SCRAM_MECHANISMS.find(({ name }) => name === this.mechanism);
    this.exchange ??= scramMechanism
      ? scram(this.credentials, scramMechanism, message)
      : plain(this.credentials, message);
    const step = this.exchange.next(message);
    if (!step.done) return Buffer.from(step.value);
    if (step.value.user !== (this.user ?? step.value.user))
      throw failure("A connection cannot change its user");
    this.user = step.value.user;
    this.mechanism = this.exchange = undefined;
    this.usesBareFrames = false;
    return Buffer.from(step.value.reply);
  }
}
