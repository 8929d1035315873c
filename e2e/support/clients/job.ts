import { stringify } from "dot-properties";

export const CODECS = ["gzip", "snappy", "lz4", "zstd"] as const;
export type Compression = (typeof CODECS)[number] | "none";

/** How a client reaches the broker. */
export interface Access {
  bootstrapServers: string;
  /** PEM files. The identity holds a key and its certificate. */
  tls?: { caFile: string; identityFile?: string };
  sasl?: { mechanism: "PLAIN" | "SCRAM-SHA-256" | "SCRAM-SHA-512"; user: string; password: string };
}

export interface ProduceJob {
  topic: string;
  /** Records, each as `key:value`. */
  lines: string[];
  compression?: Compression;
}

export interface ConsumeJob {
  topic: string;
  group: string;
  count: number;
}

/** What every independent client can be asked to do, whatever its language. */
export interface Client {
  /** Resolves once every record is acknowledged. */
  produce(access: Access, job: ProduceJob): Promise<unknown>;
  /** Joins the group, reads `count` committed records as `key:value`, commits and leaves. */
  consume(access: Access, job: ConsumeJob): Promise<string[]>;
  /** Reads as `consume` does, then writes the copies and the offsets in a transaction: aborted, then committed. */
  copy?(access: Access, job: ConsumeJob & { target: string }): Promise<unknown>;
}

function securityProtocol({ tls, sasl }: Access) {
  return `${sasl ? "SASL_" : ""}${tls ? "SSL" : "PLAINTEXT"}`;
}

function defined(settings: Record<string, string | undefined>) {
  return Object.fromEntries(
    Object.entries(settings).filter((entry): entry is [string, string] => !!entry[1]),
  );
}

export function javaProperties(access: Access, settings: Record<string, string> = {}) {
  const { tls, sasl } = access;
  const module = sasl?.mechanism === "PLAIN" ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
  const properties = defined({
    "bootstrap.servers": access.bootstrapServers,
    "security.protocol": securityProtocol(access),
    "ssl.truststore.type": tls && "PEM",
    "ssl.truststore.location": tls?.caFile,
    "ssl.keystore.type": tls?.identityFile && "PEM",
    "ssl.keystore.location": tls?.identityFile,
    "sasl.mechanism": sasl?.mechanism,
    "sasl.jaas.config":
      sasl &&
      `org.apache.kafka.common.security.${module} required username="${sasl.user}" password="${sasl.password}";`,
    ...settings,
  });
  return stringify(properties, { lineWidth: null });
}

export function librdkafkaConfig(access: Access, settings: Record<string, string> = {}) {
  const { tls, sasl } = access;
  return defined({
    "bootstrap.servers": access.bootstrapServers,
    "security.protocol": securityProtocol(access),
    "ssl.ca.location": tls?.caFile,
    "ssl.key.location": tls?.identityFile,
    "ssl.certificate.location": tls?.identityFile,
    "sasl.mechanism": sasl?.mechanism,
    "sasl.username": sasl?.user,
    "sasl.password": sasl?.password,
    ...settings,
  });
}

/** The access in every form that one of the programs in this folder reads from its environment. */
export function accessEnvironment(access: Access, settings: Record<string, string> = {}) {
  return defined({
    PROPERTIES: javaProperties(access, settings),
    LIBRDKAFKA_CONFIG: JSON.stringify(librdkafkaConfig(access, settings)),
    BOOTSTRAP: access.bootstrapServers,
    PROTOCOL: securityProtocol(access),
    CA_FILE: access.tls?.caFile,
    IDENTITY_FILE: access.tls?.identityFile,
    MECHANISM: access.sasl?.mechanism,
    SASL_USER: access.sasl?.user,
    SASL_PASSWORD: access.sasl?.password,
  });
}

/** Distinct records that compress well, spread over `count` keys. */
export function sampleLines(label: string, count: number) {
  return Array.from(
    { length: count },
    (_, index) => `${label}-${index}:${label} sent record number ${index}`,
  );
}
