import { setImmediate as nextTurn } from "node:timers/promises";
import type { AuditEntry, AuditFilter, AuditResult } from "@/lib/contract/audit";
import { DENIALS, REJECTIONS } from "@/lib/contract/errors/accounts";
import type { Database } from "@/lib/db/database";

/** SQLite runs on the web thread, so the log is read in stretches of this many ids, with a rest between them. */
const STRETCH = 5_000;
const MAX_WORDS = 10;
const SEARCHED = ["actor", "address", "action", "cluster", "name", "details", "outcome"];

const DENIED = [...Object.keys(DENIALS), ...Object.keys(REJECTIONS)];
const among = (outcomes: string[]) => `(${outcomes.map((code) => `'${code}'`).join()})`;

const RESULTS: Record<AuditResult, string> = {
  done: "outcome = 'OK'",
  denied: `outcome IN ${among(DENIED)}`,
  failed: `outcome NOT IN ${among(["OK", "CANCELLED", ...DENIED])}`,
  unfinished: "(outcome IS NULL OR outcome = 'CANCELLED')",
};

function resultOf(outcome: string | null): AuditResult {
  if (outcome === null || outcome === "CANCELLED") return "unfinished";
  return outcome === "OK" ? "done" : DENIED.includes(outcome) ? "denied" : "failed";
}

type Condition = [sql: string, ...values: (string | number)[]];

/** Prisma's `contains` minds letter case on one database only, and takes % and _ as wildcards. */
function conditionsOf({ search, result, from, to }: AuditFilter): Condition[] {
  const words = search.split(/\s+/).filter(Boolean);
  // The words past the limit are looked for as one phrase, so none is dropped.
  const terms =
    words.length > MAX_WORDS ? [...words.slice(0, MAX_WORDS), words.slice(MAX_WORDS).join(" ")] : words;
  const conditions = terms.map(
    (term): Condition => [`INSTR(LOWER(CONCAT_WS(' ', ${SEARCHED.join()})), LOWER(?)) > 0`, term],
  );
  if (result) conditions.unshift([RESULTS[result]]);
  if (from !== undefined) conditions.unshift(["time >= ?", from]);
  if (to !== undefined) conditions.unshift(["time < ?", to]);
  return conditions;
}

type Row = Omit<AuditEntry, "details" | "result"> & { details: string };

/** The entries that match a filter, newest first. */
export async function searchAudit(database: Database, filter: AuditFilter) {
  const conditions = conditionsOf(filter);
  const where = ["id > ? AND id <= ?", ...conditions.map(([sql]) => sql)].join(" AND ");
  const values = conditions.flatMap(([, ...rest]) => rest);
  async function select<Result>(what: string, last: number, ending = "") {
    await nextTurn();
    const sql = `SELECT ${what} FROM AuditEntry WHERE ${where} ${ending}`;
    return database.run((db) => db.$queryRawUnsafe<Result[]>(sql, last - STRETCH, last, ...values));
  }

  const newest = await database.run((db) =>
    db.auditEntry.findFirst({ select: { id: true }, orderBy: { id: "desc" } }),
  );
  const stretches: { last: number; count: number }[] = [];
  for (let last = newest?.id ?? 0; last > 0; last -= STRETCH) {
    const [row] = await select<{ matches: bigint }>("COUNT(*) AS matches", last);
    stretches.push({ last, count: Number(row?.matches) });
  }

  return {
    total: stretches.reduce((sum, { count }) => sum + count, 0),
    /** In pieces of at most a stretch. */
    async *read(skip: number, take: number): AsyncGenerator<AuditEntry[]> {
      for (const { last, count } of stretches) {
        if (take > 0 && skip < count) {
          const rows = await select<Row>("*", last, `ORDER BY id DESC LIMIT ${take} OFFSET ${skip}`);
          take -= rows.length;
          yield rows.map((row) => ({
            ...row,
            id: Number(row.id),
            details: JSON.parse(row.details),
            result: resultOf(row.outcome),
          }));
        }
        skip = Math.max(0, skip - count);
      }
    },
  };
}
