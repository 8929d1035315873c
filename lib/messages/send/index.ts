import type { KafkaClient } from "@/lib/kafka/client";
import { type OutgoingRecord, type Receipt, Sender } from "./sender";

export { type OutgoingRecord, type Receipt, Sender };

/** Appends records to a topic that exists, and tells where they landed. */
export async function sendRecords(client: KafkaClient, topic: string, records: OutgoingRecord[]) {
  const sender = await Sender.open(client, topic);
  await sender.send(records);
  return [...sender.receipts.values()];
}
