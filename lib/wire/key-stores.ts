import { createRequire } from "node:module";
import type { SecureContextOptions } from "node:tls";

// A store is known by its content: Java reads either of its formats under either name, and keytool now
// writes PKCS12 into files called .jks.

const JKS_MAGIC = Buffer.from("feedfeed", "hex");

const isPem = (store: Buffer) => store.includes("-----BEGIN ");

/** A properties file puts PEM on one line, and OpenSSL wants its line breaks back. */
const pemOf = (store: Buffer) =>
  store.toString().replace(/(-----BEGIN [^-]+-----)([^-]+)(-----END [^-]+-----)/g, (_, begin, body, end) => {
    return `\n${begin}\n${body.replace(/\s/g, "").replace(/.{1,64}/g, "$&\n")}${end}\n`;
  });

function entriesOf(store: Buffer, password = "", keyPassword?: string) {
  const { toPem } = createRequire(import.meta.url)("jks-js") as typeof import("jks-js");
  return Object.values(toPem(store, password, keyPassword));
}

/** A private key and its certificates, from PEM, JKS or PKCS12. */
export function identityIn(store: Buffer, password?: string, keyPassword?: string): SecureContextOptions {
  if (isPem(store)) return { key: pemOf(store), cert: pemOf(store), passphrase: keyPassword };
  if (!store.subarray(0, JKS_MAGIC.length).equals(JKS_MAGIC)) return { pfx: store, passphrase: password };
  const entry = entriesOf(store, password, keyPassword).find(({ key }) => key);
  if (!entry) throw new Error("the key store holds no private key");
  return { key: entry.key, cert: entry.cert };
}

/** The certificates to trust, from PEM, JKS or PKCS12. */
export function authoritiesIn(store: Buffer, password?: string): string[] {
  const found = isPem(store)
    ? (pemOf(store).match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [])
    : entriesOf(store, password).flatMap(({ ca, cert }) => ca ?? cert ?? []);
  if (found.length === 0) throw new Error("the trust store holds no certificate");
  return found;
}
