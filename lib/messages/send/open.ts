import { refusal } from "@/lib/contract/errors";
import type { KafkaClient } from "@/lib/kafka/client";
import { SCHEMAS_TOPIC } from "@/lib/wire/enums";
import { Sender } from "./sender";

/** For messages that a user chose. A stray record in its store can keep a registry from starting. */
export async function openSender(client: KafkaClient, topic: string): Promise<Sender> {
  const sender = await Sender.open(client, topic);
  if (sender.isInternal || topic === SCHEMAS_TOPIC) throw refusal("TOPIC_RESERVED", { topic });
  return sender;
}
