import type { KafkaClient } from "@/lib/kafka/client";
import { readTopicSettings } from "@/lib/kafka/configs";
import { unanswered } from "@/lib/kafka/errors";
import type { Retention, TopicLayout } from "./snapshot";

export const RETENTION_KEYS = ["cleanup.policy", "retention.ms", "retention.bytes"];
export const FOLLOWED_KEYS = [...RETENTION_KEYS, "min.insync.replicas"];
const REREAD_PER_SAMPLE = 100;

export function toRetention(valueOfKey: (key: string) => string | null | undefined): Retention {
  const [policy, ms, bytes, minInSync] = FOLLOWED_KEYS.map(valueOfKey);
  return {
    policy: policy ?? "delete",
    ms: BigInt(ms ?? -1),
    bytes: BigInt(bytes ?? -1),
    minInSyncReplicas: Number(minInSync ?? 1),
  };
}

export const deletesOldRecords = ({ policy }: Retention) => policy.includes("delete");
export const isCompacted = ({ policy }: Retention) => policy.includes("compact");

/** Settings change rarely and are dear to read, so each sample reads new topics and a few of the others. */
export class RetentionCache {
  /** The longest unread comes first. Null is a topic that the cluster would not describe. */
  private readonly byTopic = new Map<string, Retention | null>();
  private readonly ids = new Map<string, string | null>();

  forget(topic: string): void {
    this.ids.delete(topic);
  }

  async update(client: KafkaClient, topics: ReadonlyMap<string, TopicLayout>) {
    const due = new Set<string>();
    for (const name of this.byTopic.keys()) {
      if (!topics.has(name)) {
        this.byTopic.delete(name);
        this.forget(name);
      } else if (due.size < REREAD_PER_SAMPLE) due.add(name);
    }
    for (const { name, id } of topics.values()) if (this.ids.get(name) !== id) due.add(name);

    const answers = await readTopicSettings(client, [...due], FOLLOWED_KEYS).catch(unanswered);
    for (const name of answers ? due : []) {
      const settings = answers?.get(name);
      this.byTopic.delete(name);
      this.byTopic.set(name, settings ? toRetention((key) => settings.get(key)) : null);
      this.ids.set(name, topics.get(name)?.id ?? null);
    }
    return this.byTopic;
  }
}
