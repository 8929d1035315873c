import type { ConfigRevision } from "@/lib/contract/topics-configs";
import { digest } from "@/lib/db/digest";
import type { KafkaClient } from "@/lib/kafka/client";
import { throwIfFailed } from "@/lib/kafka/errors";
import type { Context } from "../context";

const MOST_LISTED = 100;

type Content = Pick<ConfigRevision, "actor" | "changes" | "overridden">;

/** By topic. It holds the ids, so that neither another cluster nor a new topic under an old name inherits a past. */
export async function revisionSubjects(client: KafkaClient, names: string[]): Promise<Map<string, string>> {
  const { clusterId, topics } = await client.metadata(names);
  topics.forEach(throwIfFailed);
  return new Map(
    topics.map(({ name, topicId }) => [name ?? "", digest(clusterId ?? "", name ?? "", topicId)]),
  );
}

export async function storeRevisions({ services }: Context, revisions: ({ subject: string } & Content)[]) {
  const time = Date.now();
  const data = revisions.map(({ subject, ...content }) => ({
    subject,
    time,
    content: JSON.stringify(content),
  }));
  // The change has happened by now, and the audit log has it too.
  await services.database
    .run((db) => db.configRevision.createMany({ data }))
    .catch((err) => services.log.error({ err }, "Could not store a change of settings"));
}

/** The newest first. With an id, that one or none. */
export async function readRevisions({ services }: Context, client: KafkaClient, topic: string, id?: number) {
  const subject = (await revisionSubjects(client, [topic])).get(topic) ?? "";
  const rows = await services.database.run((db) =>
    db.configRevision.findMany({ where: { subject, id }, orderBy: { id: "desc" }, take: MOST_LISTED }),
  );
  return rows.map(
    (row): ConfigRevision => ({ id: row.id, time: row.time, ...(JSON.parse(row.content) as Content) }),
  );
}
