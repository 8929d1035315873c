import {
  type ConnectionOptions,
  createSecureContext,
  rootCertificates,
  type SecureContextOptions,
} from "node:tls";
import { splitList } from "@/lib/wire/configs";
import { authoritiesIn, identityIn } from "@/lib/wire/key-stores";
import { SCRAM_MECHANISMS } from "@/lib/wire/scram";
import { bearerLogin, type Login, plainLogin, scramLogin } from "./login";
import { mskToken, oauthToken } from "./tokens";

type Text =
  | `${"trust" | "key"}Store${"" | "Password"}`
  | "keyPassword"
  | "mechanism"
  | ("username" | "password")
  | ("tokenUrl" | "clientId" | "clientSecret" | "scope" | "extensions")
  | `aws${"Region" | "AccessKeyId" | "SecretAccessKey" | "SessionToken" | "Profile" | "RoleArn"}`;

/** docs/clusters.md describes each. */
export interface SecuritySettings extends Partial<Record<Text, string>> {
  bootstrapServers: string;
  tls?: boolean;
  verifyHostName?: boolean;
}

/** What all connections to one cluster share. */
export interface Security {
  tls?: ConnectionOptions | undefined;
  login?: Login | undefined;
}

/** The settings cannot work, whatever the cluster. */
export class SecurityError extends Error {}

const bytesOf = (store: string) => Buffer.from(store, store.includes("-----BEGIN ") ? "utf8" : "base64");

const EXPECTED = {
  trust: "PEM, or JKS or PKCS12 as keytool writes them",
  key: "PEM, JKS or PKCS12 with a private key and its certificate",
};

/** Tries each store alone, so that the message can say which one is wrong. */
function open(store: keyof typeof EXPECTED, read: () => SecureContextOptions): SecureContextOptions {
  try {
    const options = read();
    createSecureContext(options);
    return options;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const advice =
      code === "ERR_CRYPTO_UNSUPPORTED_OPERATION"
        ? "Its encryption is out of date: write it again with keytool -importkeystore of Java 17 or later."
        : `Check its password, and that it is ${EXPECTED[store]}.`;
    throw new SecurityError(`The ${store} store cannot be read (${message}). ${advice}`);
  }
}

function tlsOf(settings: SecuritySettings, alsoTrusted: readonly string[] = []): ConnectionOptions {
  const { trustStore, trustStorePassword, keyStore, keyStorePassword, keyPassword } = settings;
  const secureContext = createSecureContext({
    ...(trustStore &&
      open("trust", () => ({
        ca: [...authoritiesIn(bytesOf(trustStore), trustStorePassword), ...alsoTrusted],
      }))),
    ...(keyStore && open("key", () => identityIn(bytesOf(keyStore), keyStorePassword, keyPassword))),
  });
  return {
    secureContext,
    ...(settings.verifyHostName === false && { checkServerIdentity: () => undefined }),
  };
}

/** A service beside the brokers has a certificate from their authority, or from a public one. */
export const serviceTlsOf = (settings: SecuritySettings): ConnectionOptions =>
  tlsOf({ ...settings, verifyHostName: true }, rootCertificates);

function loginOf(settings: SecuritySettings): Login | undefined {
  const { mechanism, username = "", password = "" } = settings;
  const scram = SCRAM_MECHANISMS.find(({ name }) => name === mechanism);
  if (scram) return scramLogin(scram, username, password);
  if (mechanism === "PLAIN") return plainLogin(username, password);
  if (mechanism === "OAUTHBEARER") {
    return bearerLogin(() => oauthToken(settings), splitList(settings.extensions ?? ""));
  }
  if (mechanism !== "AWS_MSK_IAM") return undefined;
  const region = settings.awsRegion ?? /\.([a-z0-9-]+)\.amazonaws\.com/.exec(settings.bootstrapServers)?.[1];
  if (!region) throw new SecurityError("The addresses name no AWS region, so it must be given.");
  return bearerLogin(() => mskToken(settings, region));
}

export const securityOf = (settings: SecuritySettings): Security => ({
  tls: settings.tls ? tlsOf(settings) : undefined,
  login: loginOf(settings),
});
