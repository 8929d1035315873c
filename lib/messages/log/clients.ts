import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { KafkaClient } from "@/lib/kafka/client";
import { securityOf } from "@/lib/kafka/security/settings";

const KEPT_MS = 30_000;

const idle = new Set<{ key: string; client: KafkaClient; timer: NodeJS.Timeout }>();

/** Lends a client to one read at a time. It is kept for a while, so that paging does not log in again. */
export function borrowClient(settings: ClusterSettings) {
  const key = JSON.stringify(settings);
  const kept = [...idle].findLast((entry) => entry.key === key);
  if (kept) idle.delete(kept);
  clearTimeout(kept?.timer);
  const client =
    kept?.client ??
    KafkaClient.create({ bootstrapServers: settings.bootstrapServers, security: securityOf(settings) });

  function release() {
    const expire = () => idle.delete(entry) && client.close();
    const entry = { key, client, timer: setTimeout(expire, KEPT_MS).unref() };
    idle.add(entry);
  }
  return { client, release };
}
