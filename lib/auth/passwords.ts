import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import pLimit from "p-limit";

/** One of OWASP's equivalent settings for scrypt; it takes 32 MiB. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

const scryptAsync = promisify<string, string, number, ScryptOptions, Buffer>(scrypt);
// The broker's fsyncs share libuv's four threads with these hashes.
const inTurn = pLimit(1);

function derive(password: string, salt: string, cost: typeof COST) {
  return inTurn(() => scryptAsync(password.normalize("NFKC"), salt, KEY_BYTES, { ...cost, maxmem: 2 ** 26 }));
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join(":");
}

/** Takes as long without a hash as with one, so timing does not tell which users exist. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  if (hash === undefined) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = hash.split(":");
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, "base64url"));
}
