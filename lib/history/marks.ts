import type { Mark } from "@/lib/contract/history";
import type { Database } from "@/lib/db/database";
import { keyOf } from "./block-store";
import type { Subject } from "./frame";

const MAX_PER_CHART = 200;

export async function writeMarks(database: Database, scope: string, marks: Mark[]) {
  const data = marks.map((mark) => ({
    scope,
    subject: keyOf(mark),
    time: mark.time,
    content: JSON.stringify(mark),
  }));
  await database.run((db) => db.historyMark.createMany({ data }));
}

/** The latest marks of a subject in a range, oldest first. The cluster's chart shows everyone's. */
export async function readMarks(
  database: Database,
  scope: string,
  subject: Subject,
  from: number,
  to: number,
) {
  const rows = await database.run((db) =>
    db.historyMark.findMany({
      where: {
        scope,
        subject: subject.kind === "cluster" ? undefined : keyOf(subject),
        time: { gte: from, lte: to },
      },
      select: { content: true },
      orderBy: { time: "desc" },
      take: MAX_PER_CHART,
    }),
  );
  return rows.map(({ content }): Mark => JSON.parse(content)).reverse();
}
