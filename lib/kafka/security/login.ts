import { pbkdf2, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { SCRAM_ITERATIONS, type ScramMechanism, scramHmac, scramKeys } from "@/lib/wire/scram";

/** One SASL mechanism with its credentials. `run` throws the reason when the login fails. */
export interface Login {
  mechanism: string;
  run(say: (message: string) => Promise<string>): Promise<void>;
}

export const plainLogin = (user: string, password: string): Login => ({
  mechanism: "PLAIN",
  run: async (say) => void (await say(`\0${user}\0${password}`)),
});

/** RFC 5802, without the normalising of passwords, which Kafka leaves out too. */
export function scramLogin(scram: ScramMechanism, user: string, password: string): Login {
  /** Salting is slow on purpose, and every connection to a cluster meets the same salt. */
  let last: { recipe: string; salted: Promise<Buffer> } | undefined;
  function saltPassword(salt: string, iterations: number) {
    const recipe = `${salt} ${iterations}`;
    if (last?.recipe !== recipe) {
      const bytes = Buffer.from(salt, "base64");
      last = { recipe, salted: promisify(pbkdf2)(password, bytes, iterations, scram.keyBytes, scram.hash) };
    }
    return last.salted;
  }

  return {
    mechanism: scram.name,
    async run(say) {
      const ownNonce = randomBytes(18).toString("hex");
      const clientFirst = `n=${user.replaceAll("=", "=3D").replaceAll(",", "=2C")},r=${ownNonce}`;
      const serverFirst = await say(`n,,${clientFirst}`);
      const [, nonce, salt = "", count] = /^r=([^,]+),s=([^,]+),i=(\d+)/.exec(serverFirst) ?? [];
      const iterations = Number(count);
      const isUsual = iterations >= SCRAM_ITERATIONS.min && iterations <= SCRAM_ITERATIONS.max;
      if (!nonce?.startsWith(ownNonce) || !isUsual) throw new Error("its SCRAM challenge is not valid");

      const salted = await saltPassword(salt, iterations);
      const { storedKey, serverKey } = scramKeys(scram, salted);
      const clientFinal = `c=${btoa("n,,")},r=${nonce}`;
      const transcript = `${clientFirst},${serverFirst},${clientFinal}`;
      const signature = scramHmac(scram, storedKey, transcript);
      const proof = scramHmac(scram, salted, "Client Key").map((byte, at) => byte ^ (signature[at] ?? 0));
      const [verifier] = (await say(`${clientFinal},p=${Buffer.from(proof).toString("base64")}`)).split(",");
      if (verifier !== `v=${scramHmac(scram, serverKey, transcript).toString("base64")}`) {
        throw new Error("it could not prove that it knows the password");
      }
    },
  };
}

export interface Token {
  value: string;
  lifetimeMs: number;
}

/** A token is replaced once this much of its life has passed. */
const TOKEN_USE = 0.8;

/** RFC 7628. All connections share one token. */
export function bearerLogin(newToken: () => Promise<Token>, extensions: string[] = []): Login {
  let token: Promise<Token> | undefined;
  // On the wall clock, which goes on while the machine sleeps.
  let renewAt = 0;

  function currentToken() {
    if (token && Date.now() < renewAt) return token;
    renewAt = Number.POSITIVE_INFINITY;
    token = newToken();
    token.then(
      ({ lifetimeMs }) => (renewAt = Date.now() + lifetimeMs * TOKEN_USE),
      () => (renewAt = 0),
    );
    return token;
  }

  return {
    mechanism: "OAUTHBEARER",
    async run(say) {
      const { value } = await currentToken();
      try {
        const objection = await say(["n,,", `auth=Bearer ${value}`, ...extensions, "\x01"].join("\x01"));
        if (objection) throw new Error(`it refused the token: ${objection}`);
      } catch (error) {
        renewAt = 0;
        throw error;
      }
    },
  };
}
