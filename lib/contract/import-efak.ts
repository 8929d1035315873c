import { isRefusal, refusal } from "./errors";
import { type Imported, importSettings, propertiesIn } from "./import-client";
import { Properties } from "./properties";

/** A cluster that cannot be imported does not hold back the others. */
export type EfakCluster = { name: string } & ({ imported: Imported } | { problem: Error });

export const SUBJECTS = ["database", "jmx", "zookeeper", "filters", "unlisted", "other"] as const;

export interface EfakImport {
  clusters: EfakCluster[];
  /** The keys that stay behind, by subject. */
  left: { subject: (typeof SUBJECTS)[number]; keys: string[] }[];
}

function importCluster(properties: Properties, name: string): Imported {
  const own = (key: string) => properties.take(`${name}.efak.${key}`);
  const [sasl, ssl] = ["sasl", "ssl"].map((part) => {
    const value = own(`${part}.enable`) || "false";
    if (/^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
    throw refusal("NOT_A_BOOLEAN", { key: `${name}.efak.${part}.enable` });
  });
  const protocols = [sasl && own("sasl.protocol"), ssl && (own("ssl.protocol") || "SSL")].join();
  const protocol = (sasl ? "SASL_" : "") + (/SSL/i.test(protocols) ? "SSL" : "PLAINTEXT");
  const { settings, files } = importSettings(protocol, (...keys) =>
    properties.take(...keys.map((key) => `${name}.efak.${key}`)),
  );
  // A path after the ensemble says where Kafka keeps its nodes, which Osprey does not read.
  const zookeeper = properties.take(`${name}.zk.list`)?.replace(/\/[^,]*|\s/g, "");
  return { settings: { ...settings, zookeeper }, files };
}

function subjectOf(key: string, names: string[]): (typeof SUBJECTS)[number] {
  const owner = /^(.+?)\.(efak|zk)\./.exec(key)?.[1];
  if (owner && owner !== "kafka" && owner !== "efak" && !names.includes(owner)) return "unlisted";
  if (/^efak\.(driver|url|username|password)$/.test(key)) return "database";
  if (key.includes(".jmx.")) return "jmx";
  if (key.includes(".zk.")) return "zookeeper";
  return /blacklist|cgroup/.test(key) ? "filters" : "other";
}

/** Reads EFAK's `system-config.properties`. It finds brokers through ZooKeeper, so it has no bootstrap addresses. */
export function importEfak(text: string): EfakImport {
  // Older files have the prefix of its former name, Kafka Eagle.
  const pairs = propertiesIn(text).map(([key, value]): [string, string] => [
    key.replace(/kafka\.eagle\./i, "efak."),
    value,
  ]);
  const properties = new Properties(pairs);
  const names = [...new Set(properties.take("efak.zk.cluster.alias")?.match(/[^\s,;，]+/g))];
  if (names.length === 0) {
    throw refusal("NOT_EFAK_PROPERTIES");
  }
  const clusters = names.map((name): EfakCluster => {
    try {
      return { name, imported: importCluster(properties, name) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return { name, problem: error };
    }
  });
  const { unused } = properties;
  const lowerNames = names.map((name) => name.toLowerCase());
  const left = SUBJECTS.map((subject) => ({
    subject,
    keys: unused.filter((key) => subjectOf(key.toLowerCase(), lowerNames) === subject),
  }));
  return { clusters, left: left.filter(({ keys }) => keys.length > 0) };
}
