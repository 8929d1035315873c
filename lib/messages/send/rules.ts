import { formatBytes } from "@/lib/contract/format";
import type { KafkaClient } from "@/lib/kafka/client";
import { readTopicSettings } from "@/lib/kafka/configs";
import { unanswered } from "@/lib/kafka/errors";
import { BATCH_HEADER_BYTES } from "@/lib/wire/records";
import { buildWithin, sizeOf } from "./batches";
import type { OutgoingRecord } from "./sender";

const SETTINGS = {
  limitBytes: "max.message.bytes",
  policy: "cleanup.policy",
  timeType: "message.timestamp.type",
  beforeMs: "message.timestamp.before.max.ms",
  afterMs: "message.timestamp.after.max.ms",
};

export type TopicRules = Awaited<ReturnType<typeof readRules>>;

/** What a topic asks of a record. Where the cluster does not tell, it is left to refuse for itself. */
export async function readRules(client: KafkaClient, topic: string) {
  const settings = await readTopicSettings(client, [topic], Object.values(SETTINGS)).catch(unanswered);
  const read = (name: keyof typeof SETTINGS) => settings?.get(topic)?.get(SETTINGS[name]) ?? undefined;
  const leeway = (name: "beforeMs" | "afterMs") =>
    Number((read("timeType") === "CreateTime" && read(name)) || Number.POSITIVE_INFINITY);
  return {
    limitBytes: Number(read("limitBytes")) || undefined,
    needsKey: read("policy")?.includes("compact") ?? false,
    beforeMs: leeway("beforeMs"),
    afterMs: leeway("afterMs"),
  };
}

export function objectionTo(record: OutgoingRecord, topic: string, rules: TopicRules): string | undefined {
  const { limitBytes, needsKey, beforeMs, afterMs } = rules;
  if (needsKey && !record.key) return `it has no key, which the compacted topic ${topic} needs`;
  if (record.timestamp !== undefined && record.timestamp >= 0) {
    const aheadMs = record.timestamp - Date.now();
    if (aheadMs > afterMs) return `its timestamp is later than the ${SETTINGS.afterMs} of ${topic} allows`;
    if (-aheadMs > beforeMs)
      return `its timestamp is earlier than the ${SETTINGS.beforeMs} of ${topic} allows`;
  }
  if (limitBytes === undefined || sizeOf(record) + BATCH_HEADER_BYTES <= limitBytes) return undefined;
  if (buildWithin(limitBytes, [{ ...record, timestamp: 0 }]).length <= limitBytes) return undefined;
  return `it is larger than the ${SETTINGS.limitBytes} of ${topic}, ${formatBytes(limitBytes)}, even when compressed`;
}
