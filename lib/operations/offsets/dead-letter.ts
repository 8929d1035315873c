import { refusal } from "@/lib/contract/errors";
import type { Place } from "@/lib/kafka/partition-map";
import { openSender } from "@/lib/messages/send/open";
import type { KafkaRecord } from "@/lib/wire/records";
import { requireAccess, requireContent } from "../access";
import type { AuditingContext } from "../clusters/live";
import { masksOf } from "../masking/store";
import { withTopic } from "../topics/live";

type Origin = Place & { cluster: string; group: string };

function bigEndian(value: number | bigint, bytes: 4 | 8): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64BE(BigInt(value));
  return buffer.subarray(8 - bytes);
}

/** Spring's headers, which replay reads to suggest the way back. */
const originHeaders = ({ topic, partition, group }: Origin, { offset, timestamp }: KafkaRecord) => [
  { key: "kafka_dlt-original-topic", value: Buffer.from(topic) },
  { key: "kafka_dlt-original-partition", value: bigEndian(partition, 4) },
  { key: "kafka_dlt-original-offset", value: bigEndian(offset, 8) },
  { key: "kafka_dlt-original-timestamp", value: bigEndian(timestamp, 8) },
  { key: "kafka_dlt-original-consumer-group", value: Buffer.from(group) },
];

/** Checks the caller's rights and the topic, and gives the way to copy a record there. */
export async function openDeadLetters(context: AuditingContext, origin: Origin, topic: string) {
  const { cluster } = origin;
  // Whoever reads the copy learns the content.
  requireContent(context, cluster, origin.topic);
  requireAccess(context, { cluster, topic, role: "operator" });
  if ((await masksOf(context.services.database, cluster, origin.topic)).length > 0) {
    throw refusal("MASKED_ORIGINALS", { topic: origin.topic });
  }
  if (topic === origin.topic) {
    throw refusal("INVALID_INPUT", {
      problem: "deadLetterTopic: the group would meet the record again there",
    });
  }
  const sender = await withTopic(context, { cluster, topic }, ({ client }) => openSender(client, topic));
  return {
    prepare(record: KafkaRecord) {
      const copy = {
        key: record.key,
        value: record.value,
        headers: [...record.headers, ...originHeaders(origin, record)],
      };
      const problem = sender.objectionTo(copy);
      if (problem) throw refusal("MESSAGE_REFUSED", { problem });
      return async () => {
        if (sender.sent > 0) return;
        await sender.send([copy]);
        for (const { partition, firstOffset } of sender.receipts.values()) {
          context.noteInAudit({ copy: { topic, partition, offset: String(firstOffset) } });
        }
      };
    },
  };
}
