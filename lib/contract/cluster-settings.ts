import * as z from "zod";
import { ERRORS } from "./errors";
import { CLUSTER_NAME } from "./limits";

export const MECHANISMS = [
  "NONE",
  "PLAIN",
  "SCRAM-SHA-256",
  "SCRAM-SHA-512",
  "OAUTHBEARER",
  "AWS_MSK_IAM",
] as const;
export type Mechanism = (typeof MECHANISMS)[number];

export const MAX_STORE_BYTES = 300_000;

export const clusterName = z
  .string()
  .regex(CLUSTER_NAME, "must be up to 64 letters, digits, dots, dashes and underscores");

const text = z.string().trim().max(2000).optional();
const secret = z.string().max(10_000).optional();
/** PEM as text, or any store's bytes in Base64. */
const store = z
  .string()
  .max((MAX_STORE_BYTES / 3) * 4)
  .optional();

function isWebAddress(value: string | undefined) {
  const url = URL.parse(value?.replace(/\{(host|id)\}/g, "1") ?? "");
  return !value || (url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password);
}
const webAddress = text.refine(isWebAddress, "must be an http or https address with no password in it");
const webAddresses = text.refine(
  (list) => !list || list.split(",").every((one) => /^[^{]+$/.test(one.trim()) && isWebAddress(one.trim())),
  "must be http or https addresses with no password in them",
);

/** The HTTP services that a cluster may have beside it. */
export const SERVICES = ["schemaRegistry", "connect"] as const;
export type ServiceName = (typeof SERVICES)[number];

/** How to reach a cluster. docs/clusters.md describes each field. */
export const clusterSettings = z.strictObject({
  bootstrapServers: z.string().trim().max(4000),
  readOnly: z.boolean().optional(),
  metricsUrl: webAddress,
  zookeeper: text,
  schemaRegistryUrl: webAddresses,
  schemaRegistryUsername: text,
  schemaRegistryPassword: secret,
  connectUrl: webAddresses,
  connectUsername: text,
  connectPassword: secret,
  tls: z.boolean().optional(),
  verifyHostName: z.boolean().optional(),
  trustStore: store,
  trustStorePassword: secret,
  keyStore: store,
  keyStorePassword: secret,
  keyPassword: secret,
  mechanism: z
    .enum(MECHANISMS, { error: ({ input }) => (input === "GSSAPI" ? ERRORS.KERBEROS[1] : undefined) })
    .optional(),
  username: text,
  password: secret,
  tokenUrl: webAddress,
  clientId: text,
  clientSecret: secret,
  scope: text,
  extensions: text,
  awsRegion: text,
  awsAccessKeyId: text,
  awsSecretAccessKey: secret,
  awsSessionToken: secret,
  awsProfile: text,
  awsRoleArn: text,
});
export type ClusterSettings = z.infer<typeof clusterSettings>;
export type TextSetting = Exclude<keyof ClusterSettings, "readOnly" | "tls" | "verifyHostName" | "mechanism">;

/** No call returns these. A trust store is among them because it may hold a key as well. */
export const SECRETS = [
  "trustStore",
  "trustStorePassword",
  "keyStore",
  "keyStorePassword",
  "keyPassword",
  "password",
  "clientSecret",
  "awsSecretAccessKey",
  "awsSessionToken",
  "schemaRegistryPassword",
  "connectPassword",
] as const;
export type Secret = (typeof SECRETS)[number];
export const isSecret = (name: string): name is Secret => SECRETS.includes(name as Secret);

const USER = { needed: ["username", "password"], optional: [] } as const;

export const LOGIN_FIELDS = {
  NONE: { needed: [], optional: [] },
  PLAIN: USER,
  "SCRAM-SHA-256": USER,
  "SCRAM-SHA-512": USER,
  OAUTHBEARER: { needed: ["tokenUrl", "clientId", "clientSecret"], optional: ["scope", "extensions"] },
  AWS_MSK_IAM: {
    needed: [],
    optional: [
      "awsRegion",
      "awsAccessKeyId",
      "awsSecretAccessKey",
      "awsSessionToken",
      "awsProfile",
      "awsRoleArn",
    ],
  },
} as const satisfies Record<Mechanism, Record<string, readonly TextSetting[]>>;

/** Drops what is empty or has no use with the chosen security, so that no forgotten secret lingers. */
export function inUse(settings: ClusterSettings): ClusterSettings {
  const { tls, trustStore, keyStore, mechanism = "NONE" } = settings;
  const used = ["readOnly", "metricsUrl", "zookeeper", "tls", "mechanism"];
  if (tls) used.push("verifyHostName");
  if (tls && trustStore) used.push("trustStore", "trustStorePassword");
  if (tls && keyStore) used.push("keyStore", "keyStorePassword", "keyPassword");
  used.push(...LOGIN_FIELDS[mechanism].needed, ...LOGIN_FIELDS[mechanism].optional);
  for (const name of SERVICES) {
    if (settings[`${name}Url`]) used.push(`${name}Url`, `${name}Username`, `${name}Password`);
  }
  const kept = Object.entries(settings).filter(
    ([name, value]) => used.includes(name) && (value ?? "") !== "",
  );
  return { bootstrapServers: settings.bootstrapServers, ...Object.fromEntries(kept) };
}

/** Whether a stored credential would go elsewhere, or be less guarded on its way. */
export function changesDestination(secret: Secret, before: ClusterSettings, after: ClusterSettings): boolean {
  const destination = ({ bootstrapServers, tls, verifyHostName, mechanism, tokenUrl }: ClusterSettings) =>
    JSON.stringify([
      bootstrapServers,
      tls ?? false,
      verifyHostName ?? true,
      mechanism ?? "NONE",
      tokenUrl || "",
    ]);
  const trustsOthers = after.trustStore !== undefined && after.trustStore !== (before.trustStore ?? "");
  const service = SERVICES.find((name) => secret === `${name}Password`);
  if (service) return trustsOthers || before[`${service}Url`] !== after[`${service}Url`];
  return trustsOthers || destination(before) !== destination(after);
}
