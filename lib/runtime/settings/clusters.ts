import { unescape as decode } from "node:querystring";
import { StartError } from "@/broker/start-error";
import type { ClusterSettings, ServiceName } from "@/lib/contract/cluster-settings";
import type { Settings } from "./load";

export const EMBEDDED_CLUSTER = "local";

const PER_CLUSTER = [
  "client-config",
  "read-only",
  "metrics-url",
  "zookeeper",
  "schema-registry",
  "connect",
] as const;

/** Takes the login out of a service's addresses, so that it is kept as a secret. */
function service(name: ServiceName, addresses: string | undefined): Partial<ClusterSettings> {
  if (!addresses) return {};
  const [, user = "", password = ""] = /\/\/([^:/,]*):([^/,]*)@/.exec(addresses) ?? [];
  return {
    [`${name}Url`]: addresses.replace(/\/\/[^:/,]*:[^/,]*@/g, "//"),
    ...(password && { [`${name}Username`]: decode(user), [`${name}Password`]: decode(password) }),
  };
}

/** The clusters that the settings define. The embedded one's addresses stay empty unless its file has some. */
export function planClusters(settings: Settings) {
  const { given, clientConfigs } = settings;
  // A later entry of the same name replaces the earlier, as a flag does the file.
  const addresses = new Map(settings.cluster.map(({ name, bootstrapServers }) => [name, bootstrapServers]));
  for (const [name, { bootstrapServers }] of clientConfigs) {
    if (name === EMBEDDED_CLUSTER || addresses.has(name)) continue;
    if (!bootstrapServers) {
      throw new StartError(
        `The client config of ${name} has no bootstrap.servers. Add --cluster ${name}=HOST:PORT.`,
      );
    }
    addresses.set(name, bootstrapServers);
  }
  const asked = given.has("brokers") || given.has("broker-port");
  const embedded = !settings["no-broker"] && (addresses.size === 0 || asked);

  if (!embedded && settings.demo) {
    throw new StartError("--demo runs only on the embedded broker. Add --brokers 1, without --no-broker.");
  }
  if (embedded && addresses.has(EMBEDDED_CLUSTER)) {
    throw new StartError(`The embedded cluster is named ${EMBEDDED_CLUSTER}. Give --cluster another name.`);
  }

  const names = [...(embedded ? [EMBEDDED_CLUSTER] : []), ...addresses.keys()];
  for (const flag of PER_CLUSTER) {
    const stranger = settings[flag]
      .map((entry) => [entry].flat()[0] ?? "")
      .find((name) => !names.includes(name));
    if (stranger) throw new StartError(`--${flag} names ${stranger}, which no --cluster defines.`);
  }
  if (settings.demo && settings["read-only"].includes(EMBEDDED_CLUSTER)) {
    throw new StartError(`--demo writes to ${EMBEDDED_CLUSTER}, so that cannot be --read-only.`);
  }
  const define = (name: string): ClusterSettings => ({
    ...clientConfigs.get(name),
    bootstrapServers: addresses.get(name) ?? clientConfigs.get(name)?.bootstrapServers ?? "",
    readOnly: settings["read-only"].includes(name),
    metricsUrl: new Map(settings["metrics-url"]).get(name),
    zookeeper: new Map(settings.zookeeper).get(name),
    ...service("schemaRegistry", new Map(settings["schema-registry"]).get(name)),
    ...service("connect", new Map(settings.connect).get(name)),
  });
  return { embedded, clusters: new Map(names.map((name) => [name, define(name)])) };
}
