import { refusal } from "@/lib/contract/errors";
import type { Role } from "@/lib/contract/roles";
import { topicOfSubject } from "@/lib/contract/schema-types";
import { SchemaRegistry } from "@/lib/messages/registry";
import type { Monitor } from "@/lib/monitor/monitor";
import { hasAccess, requireAccess } from "../access";
import { monitorOf } from "../clusters/view";
import { withService } from "../connections/services";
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

export async function withRegistry<Result>(
  context: Context,
  cluster: string,
  calls: (registry: SchemaRegistry) => Promise<Result>,
): Promise<Result> {
  const registry = await registryOf(context, cluster);
  if (!registry) throw refusal("REGISTRY_NOT_SET", { cluster });
  return withService("schemaRegistry", () => calls(registry));
}

/** `orders-value` goes with the topic `orders`. Any other subject needs a grant on the whole cluster. */
export function requireSubject(context: Context, cluster: string, subject: string, role: Role = "viewer") {
  requireAccess(context, { cluster, topic: topicOfSubject(subject), role });
}

export const seesSubject = (context: Context, cluster: string, subject: string) =>
  hasAccess(context, { cluster, topic: topicOfSubject(subject) });
