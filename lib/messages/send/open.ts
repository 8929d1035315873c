import { refusal } from "@/lib/contract/errors";
import type { KafkaClient } from "@/lib/kafka/client";
import { Sender } from "./sender";

/** A registry's store. Kafka does not mark it as internal, but a stray record can keep a registry from starting. */
const SCHEMAS_TOPIC = "_schemas";

/** For messages that a user chose. */
export async function openSender(client: KafkaClient, topic: string): Promise<Sender> {
  const sender = await Sender.open(client, topic);
  if (sender.isInternal || topic === SCHEMAS_TOPIC) throw refusal("TOPIC_RESERVED", { topic });
  return sender;
}
