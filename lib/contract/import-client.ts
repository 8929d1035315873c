import { type ClusterSettings, MECHANISMS } from "./cluster-settings";
import { refusal } from "./errors";
import { Properties, parseProperties } from "./properties";

export type Store = "trustStore" | "keyStore";

export interface Imported {
  settings: ClusterSettings;
  /** The files that it names for each store. A page asks for them: Osprey reads no path that a browser gives. */
  files: Record<Store, string[]>;
}

/** The value of the first of these client settings that is there. */
export type Take = (...keys: string[]) => string | undefined;

export function propertiesIn(text: string): [string, string][] {
  if (text.includes("\0")) throw refusal("NOT_UTF8");
  const pairs = parseProperties(text);
  // Only a secret may really begin and end with a quote.
  const quoted = pairs.find(
    ([key, value]) => /^(["']).*\1$/.test(value) && /\.(?!.*(password|secret))[^.]+$/i.test(key),
  );
  if (quoted) throw refusal("VALUE_QUOTED", { key: quoted[0] });
  return pairs;
}

const JAAS_OPTION = /(?<![\w.])([\w.]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;"'“”‘’]+))/g;

function jaasOptions(jaas: string): Map<string, string> {
  return new Map(
    Array.from(jaas.matchAll(JAAS_OPTION), ([, name = "", double, single, bare = ""]) => [
      name,
      (double ?? single)?.replace(/\\(.)/g, "$1") ?? bare,
    ]),
  );
}

/** Each setting has Java's name first, then librdkafka's. */
function loginIn(take: Take): Partial<ClusterSettings> {
  const jaas = take("sasl.jaas.config") ?? "";
  const options = jaasOptions(jaas);
  const named = take("sasl.mechanism", "sasl.mechanisms")?.toUpperCase();
  if (named === "GSSAPI" || jaas.includes("Krb5LoginModule")) throw refusal("KERBEROS");
  if (!named) throw refusal("MECHANISM_MISSING");
  const mechanism = MECHANISMS.find((known) => known === named);
  if (!mechanism) throw refusal("MECHANISM_UNKNOWN", { mechanisms: MECHANISMS.slice(1).join(", ") });

  const handler = take("sasl.login.callback.handler.class", "sasl.client.callback.handler.class");
  if (mechanism === "AWS_MSK_IAM" || handler?.includes(".msk.")) {
    const [awsProfile, awsRoleArn] = [options.get("awsProfileName"), options.get("awsRoleArn")];
    return { mechanism: "AWS_MSK_IAM", awsProfile, awsRoleArn };
  }
  if (mechanism === "OAUTHBEARER") {
    const client = (part: string) =>
      take(`sasl.oauthbearer.client.credentials.client.${part}`, `sasl.oauthbearer.client.${part}`);
    const extensions = [...options]
      .filter(([name]) => name.startsWith("extension_"))
      .map(([name, value]) => `${name.replace("extension_", "")}=${value}`);
    return {
      mechanism,
      tokenUrl: take("sasl.oauthbearer.token.endpoint.url") ?? options.get("oauth.token.endpoint.uri"),
      clientId: client("id") ?? options.get("clientId") ?? options.get("oauth.client.id"),
      clientSecret: client("secret") ?? options.get("clientSecret") ?? options.get("oauth.client.secret"),
      scope: take("sasl.oauthbearer.scope") ?? options.get("scope") ?? options.get("oauth.scope"),
      extensions: take("sasl.oauthbearer.extensions") ?? extensions.join(","),
    };
  }
  const username = take("sasl.username") ?? options.get("username");
  const password = take("sasl.password") ?? options.get("password");
  if (jaas && (username === undefined || password === undefined)) {
    throw refusal("JAAS_UNREADABLE");
  }
  return { mechanism, username, password };
}

export function importSettings(protocol: string, take: Take): Imported {
  if (!/^(SASL_)?(PLAINTEXT|SSL)$/i.test(protocol)) {
    throw refusal("PROTOCOL_UNKNOWN");
  }
  const settings: ClusterSettings = {
    bootstrapServers: take("bootstrap.servers", "metadata.broker.list") ?? "",
    tls: /SSL/i.test(protocol),
    ...(/SASL/i.test(protocol) ? loginIn(take) : { mechanism: "NONE" }),
  };
  if (!settings.tls) return { settings, files: { trustStore: [], keyStore: [] } };

  const all = (...keys: string[]) => keys.flatMap((key) => take(key) || []);
  // A store is known by its content.
  take("ssl.truststore.type", "ssl.keystore.type");
  return {
    settings: {
      ...settings,
      verifyHostName: !/^(none)?$/i.test(take("ssl.endpoint.identification.algorithm") ?? "https"),
      trustStore: take("ssl.truststore.certificates", "ssl.ca.pem"),
      trustStorePassword: take("ssl.truststore.password"),
      keyStore:
        all("ssl.keystore.key", "ssl.keystore.certificate.chain", "ssl.key.pem", "ssl.certificate.pem").join(
          "\n",
        ) || undefined,
      keyStorePassword: take("ssl.keystore.password"),
      keyPassword: take("ssl.key.password"),
    },
    files: {
      trustStore: all("ssl.truststore.location", "ssl.ca.location"),
      keyStore: all("ssl.keystore.location", "ssl.key.location", "ssl.certificate.location"),
    },
  };
}

/** As Confluent's serializers take it. */
function registryIn(take: Take): Partial<ClusterSettings> {
  const schemaRegistryUrl = take("schema.registry.url");
  if (!schemaRegistryUrl) return {};
  take("basic.auth.credentials.source", "bearer.auth.credentials.source");
  const [user, ...password] =
    take("basic.auth.user.info", "schema.registry.basic.auth.user.info")?.split(":") ?? [];
  const schemaRegistryPassword = user ? password.join(":") : take("bearer.auth.token");
  return { schemaRegistryUrl, schemaRegistryUsername: user, schemaRegistryPassword };
}

/** Reads a `client.properties`, as Java's clients or librdkafka take it. */
export function importClientProperties(text: string): Imported & { unused: string[] } {
  const properties = new Properties(propertiesIn(text));
  const keys = properties.unused;
  if (properties.take("config.providers")) {
    throw refusal("CONFIG_PROVIDERS");
  }
  const protocol = properties.take("security.protocol");
  // Guessing could send a password in the clear.
  if (!protocol && keys.some((key) => /^(sasl|ssl)\./i.test(key))) {
    throw refusal("PROTOCOL_MISSING");
  }
  const imported = importSettings(protocol ?? "PLAINTEXT", (...names) => properties.take(...names));
  Object.assign(
    imported.settings,
    registryIn((...names) => properties.take(...names)),
  );
  if (!protocol && !imported.settings.bootstrapServers && !imported.settings.schemaRegistryUrl) {
    throw refusal("NOT_CLIENT_PROPERTIES");
  }
  return { ...imported, unused: properties.unused };
}
