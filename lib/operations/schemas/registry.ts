import { SchemaRegistry } from "@/lib/messages/registry";
import type { Monitor } from "@/lib/monitor/monitor";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";

/** A cluster gets a new monitor whenever its settings change. */
const registries = new WeakMap<Monitor, SchemaRegistry | undefined>();

/** Undefined if the cluster has none. */
export async function registryOf(context: Context, cluster: string): Promise<SchemaRegistry | undefined> {
  const monitor = monitorOf(context, cluster);
  if (!registries.has(monitor)) {
    const { settings } = await context.services.connections.get(cluster);
    registries.set(monitor, SchemaRegistry.of(settings));
  }
  return registries.get(monitor);
}
