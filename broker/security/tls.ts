import { readFileSync } from "node:fs";
import type { SecureVersion, TLSSocket, TlsOptions } from "node:tls";
import { splitList } from "@/lib/wire/configs";
import { authoritiesIn, identityIn } from "@/lib/wire/key-stores";
import type { BrokerConfigKey } from "../config/catalogue";
import type { Configs } from "../config/configs";

type Setting = (key: BrokerConfigKey) => string;

function ownIdentity(setting: Setting): TlsOptions {
  const path = setting("ssl.keystore.location");
  const key = setting("ssl.keystore.key");
  if (!path && !key) throw new Error("set ssl.keystore.location or ssl.keystore.key");
  const store = key ? Buffer.from(key + setting("ssl.keystore.certificate.chain")) : readFileSync(path);
  return identityIn(store, setting("ssl.keystore.password"), setting("ssl.key.password") || undefined);
}

function trustedCertificates(setting: Setting): string[] {
  const path = setting("ssl.truststore.location");
  const inline = setting("ssl.truststore.certificates");
  // Node's own list would let in anyone with a certificate from a public authority.
  if (!path && !inline) {
    throw new Error("ssl.client.auth needs ssl.truststore.location or ssl.truststore.certificates");
  }
  return authoritiesIn(inline ? Buffer.from(inline) : readFileSync(path), setting("ssl.truststore.password"));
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
