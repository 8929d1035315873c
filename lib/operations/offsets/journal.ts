import type { OffsetChange } from "@/lib/contract/offsets";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { byTopic } from "@/lib/kafka/partition-map";
import type { Logs } from "../topics/log-places";
import { type Move, toPlan } from "./moves";

const KEPT_PER_GROUP = 20;

/** A list, as one change may hold thousands. */
type StoredMove = [
  partition: number,
  before: string | null,
  after: string | null,
  /** Of the old commit. */
  metadata: string,
  /** The old commit lay below the log's start already. */
  wasLost: boolean,
];

interface Content extends Pick<OffsetChange, "actor" | "kind"> {
  topics: { topic: string; topicId: string; skipped: string; replayed: string; moves: StoredMove[] }[];
}

/** The changes to one group's offsets. It is found by Kafka's cluster id, so another cluster never inherits them. */
export class Journal {
  private readonly subject: string;

  constructor(
    private readonly database: Database,
    clusterId: string,
    group: string,
  ) {
    this.subject = digest(clusterId, group);
  }

  async add(about: Pick<Content, "actor" | "kind">, moves: Move[], { topics }: Logs): Promise<number> {
    const stored = byTopic(moves).map(({ topic, partitions }) => {
      const { skipped, replayed } = toPlan(partitions, null);
      const rows = partitions.map(
        ({ partition, before, after, logStart }): StoredMove => [
          partition,
          before && String(before.offset),
          after && String(after.offset),
          before?.metadata ?? "",
          before !== null && before.offset < logStart,
        ],
      );
      return { topic, topicId: topics.get(topic)?.topicId ?? "", skipped, replayed, moves: rows };
    });
    const content = JSON.stringify({ ...about, topics: stored } satisfies Content);
    const data = { subject: this.subject, time: Date.now(), content };
    return (await this.database.run((db) => db.offsetReset.create({ data, select: { id: true } }))).id;
  }

  async remove(id: number): Promise<void> {
    await this.database.run((db) => db.offsetReset.deleteMany({ where: { id } }));
  }

  async dropOldest(): Promise<void> {
    const { subject } = this;
    await this.database.run(async ({ offsetReset }) => {
      const query = { where: { subject }, orderBy: { id: "desc" }, skip: KEPT_PER_GROUP } as const;
      const oldest = await offsetReset.findFirst({ ...query, select: { id: true } });
      if (oldest) await offsetReset.deleteMany({ where: { subject, id: { lte: oldest.id } } });
    });
  }

  /** The newest first. With an id, that one or none. */
  async read(id?: number) {
    const where = { subject: this.subject, id };
    const rows = await this.database.run((db) => db.offsetReset.findMany({ where, orderBy: { id: "desc" } }));
    return rows.map((row) => ({ id: row.id, time: row.time, ...(JSON.parse(row.content) as Content) }));
  }
}
