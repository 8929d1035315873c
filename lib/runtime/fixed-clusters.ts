import type { BrokerHandle } from "@/broker/options";
import { StartError } from "@/broker/start-error";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { prepare } from "@/lib/operations/connections/prepare";
import { EMBEDDED_CLUSTER } from "./settings/clusters";

/** Checks the clusters that the settings define, and gives the embedded one the addresses that it now has. */
export function fixedClusters(planned: Map<string, ClusterSettings>, broker: BrokerHandle | undefined) {
  const fixed = new Map<string, ClusterSettings>();
  for (const [name, settings] of planned) {
    const own = name === EMBEDDED_CLUSTER ? broker : undefined;
    const bootstrapServers = settings.bootstrapServers || (own?.bootstrapServers ?? "");
    const metricsUrl = settings.metricsUrl ?? own?.metricsUrl;
    // The embedded registry has the broker's users.
    const registry = own &&
      !settings.schemaRegistryUrl && {
        schemaRegistryUrl: own.registryUrl,
        schemaRegistryUsername: settings.username,
        schemaRegistryPassword: settings.password,
      };
    try {
      fixed.set(name, prepare({ ...settings, ...registry, bootstrapServers, metricsUrl }).settings);
    } catch (error) {
      throw new StartError(`The cluster ${name}: ${(error as Error).message}`);
    }
  }
  return fixed;
}
