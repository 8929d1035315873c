import { createHash, createHmac } from "node:crypto";

/** Kafka's SCRAM mechanisms, with the number that stands for each in its messages. */
export const SCRAM_MECHANISMS = [
  { name: "SCRAM-SHA-256", type: 1, hash: "sha256", keyBytes: 32 },
  { name: "SCRAM-SHA-512", type: 2, hash: "sha512", keyBytes: 64 },
] as const;

export type ScramMechanism = (typeof SCRAM_MECHANISMS)[number];

export const SCRAM_ITERATIONS = { min: 4096, max: 16_384 } as const;

export const scramHmac = ({ hash }: ScramMechanism, key: Buffer, text: string) =>
  createHmac(hash, key).update(text).digest();

export const scramHash = ({ hash }: ScramMechanism, bytes: Buffer) => createHash(hash).update(bytes).digest();

/** What a server keeps of a password (RFC 5802). Neither key lets its holder sign in. */
export function scramKeys(mechanism: ScramMechanism, saltedPassword: Buffer) {
  return {
    storedKey: scramHash(mechanism, scramHmac(mechanism, saltedPassword, "Client Key")),
    serverKey: scramHmac(mechanism, saltedPassword, "Server Key"),
  };
}
