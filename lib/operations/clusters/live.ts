import type { KafkaClient } from "@/lib/kafka/client";
import type { Context } from "../context";
import { withKafka } from "./kafka-refusals";
import { monitorOf } from "./view";

/** A handler's context, for the helpers that make its change. */
export type AuditingContext = Context & { noteInAudit(facts: Record<string, unknown>): void };

/** Runs live calls about a cluster as a whole. */
export function withCluster<Result>(
  context: Context,
  { cluster }: { cluster: string },
  calls: (client: KafkaClient) => Promise<Result>,
): Promise<Result> {
  const { client } = monitorOf(context, cluster);
  return withKafka({ cluster }, () => calls(client));
}
