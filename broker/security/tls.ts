import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { SecureVersion, TLSSocket, TlsOptions } from "node:tls";
import { splitList } from "@/lib/wire/configs";
import type { BrokerConfigKey } from "../config/catalogue";
import type { Configs } from "../config/configs";

type Setting = (key: BrokerConfigKey) => string;

/** A properties file puts PEM on one line, and OpenSSL wants its line breaks back. */
const restoreLines = (pem: string) =>
  pem.replace(/(-----BEGIN [^-]+-----)([^-]+)(-----END [^-]+-----)\s*/g, (_, begin, body: string, end) => {
    return `${begin}\n${body.replace(/\s/g, "").replace(/.{1,64}/g, "$&\n")}${end}\n`;
  });

function readJavaStore(path: string, password: string, keyPassword?: string) {
  const { toPem } = createRequire(import.meta.url)("jks-js") as typeof import("jks-js");
  return Object.values(toPem(readFileSync(path), password, keyPassword));
}

function ownIdentity(setting: Setting): TlsOptions {
  const path = setting("ssl.keystore.location");
  const keyPassword = setting("ssl.key.password") || undefined;
  if (!path && !setting("ssl.keystore.key")) throw new Error("set ssl.keystore.location or ssl.keystore.key");
  if (setting("ssl.keystore.type") === "PEM") {
    const pem = (key: BrokerConfigKey) => restoreLines(setting(key)) || readFileSync(path, "utf8");
    return {
      key: pem("ssl.keystore.key"),
      cert: pem("ssl.keystore.certificate.chain"),
      passphrase: keyPassword,
    };
  }
  const store = readFileSync(path);
  // Java reads either format under either name, and keytool now writes PKCS12 into files called .jks.
  if (store.readUInt32BE() !== JKS_MAGIC) return { pfx: store, passphrase: setting("ssl.keystore.password") };
  const entry = readJavaStore(path, setting("ssl.keystore.password"), keyPassword).find(({ key }) => key);
  if (!entry) throw new Error(`${path} holds no private key`);
  return { key: entry.key, cert: entry.cert };
}

const JKS_MAGIC = 0xfeed_feed;

function trustedCertificates(setting: Setting): string[] {
  const path = setting("ssl.truststore.location");
  if (setting("ssl.truststore.certificates")) return [restoreLines(setting("ssl.truststore.certificates"))];
  // Node's own list would let in anyone with a certificate from a public authority.
  if (!path) throw new Error("ssl.client.auth needs ssl.truststore.location or ssl.truststore.certificates");
  if (setting("ssl.truststore.type") === "PEM") return [readFileSync(path, "utf8")];
  return readJavaStore(path, setting("ssl.truststore.password")).flatMap(({ ca, cert }) => ca ?? cert ?? []);
}

export function tlsOptions(configs: Configs, listener: string): TlsOptions {
  const setting: Setting = (key) => configs.ofListener(listener, key);
  const clientAuth = setting("ssl.client.auth");
  const versions = splitList(setting("ssl.enabled.protocols")).sort() as SecureVersion[];
  return {
    ...ownIdentity(setting),
    ca: clientAuth === "none" ? undefined : trustedCertificates(setting),
    requestCert: clientAuth !== "none",
    rejectUnauthorized: clientAuth === "required",
    minVersion: versions[0],
    maxVersion: versions.at(-1),
  };
}

const MAPPING_RULE = /DEFAULT|RULE:((?:\\.|[^\\/])*)\/((?:\\.|[^\\/])*)\/([LU]?)/g;

/** Names a client by its certificate's subject, as `ssl.principal.mapping.rules` say. Undefined refuses it. */
export function certificateNamer(rules: string): (socket: TLSSocket) => string | undefined {
  const parsed = Array.from(
    rules.matchAll(MAPPING_RULE),
    ([, pattern = "(.*)", replacement = "$1", letterCase]) => {
      return {
        pattern: new RegExp(`^(?:${pattern})$`),
        replacement: replacement.replaceAll("\\/", "/"),
        letterCase,
      };
    },
  );
  if (parsed.length === 0) throw new Error("ssl.principal.mapping.rules holds no rule");
  return (socket) => {
    const certificate = socket.getPeerX509Certificate();
    if (!certificate) return "ANONYMOUS";
    if (!socket.authorized) return undefined;
    // Java prints a subject from its last part to its first.
    const subject = (certificate.subject ?? "").split("\n").reverse().join(",");
    const rule = parsed.find(({ pattern }) => pattern.test(subject));
    const name = rule && subject.replace(rule.pattern, rule.replacement);
    if (!rule?.letterCase) return name;
    return rule.letterCase === "L" ? name?.toLowerCase() : name?.toUpperCase();
  };
}
