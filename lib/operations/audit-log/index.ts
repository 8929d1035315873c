import { stringify } from "csv-stringify/sync";
import type { AuditEntry } from "@/lib/contract/audit";
import { refusal } from "@/lib/contract/errors";
import { MAX_AUDIT_EXPORT } from "@/lib/contract/limits";
import { operations } from "../implement";
import { searchAudit } from "./search";

const COLUMNS = [
  "id",
  "time",
  "actor",
  "address",
  "action",
  "cluster",
  "resource",
  "name",
  "outcome",
  "details",
];

const withDate = (entry: AuditEntry) => ({ ...entry, time: new Date(entry.time).toISOString() });

const FORMATS = {
  csv: {
    type: "text/csv",
    // The byte order mark makes spreadsheets read it as UTF-8.
    start: stringify([COLUMNS], { bom: true }),
    write: (entries: AuditEntry[]) =>
      stringify(entries.map(withDate), { columns: COLUMNS, escape_formulas: true }),
  },
  jsonl: {
    type: "application/x-ndjson",
    start: "",
    write: (entries: AuditEntry[]) => entries.map((entry) => `${JSON.stringify(withDate(entry))}\n`).join(""),
  },
};

export const audit = {
  list: operations.audit.list.handler(async ({ input: { page, pageSize, ...filter }, context }) => {
    const { total, read } = await searchAudit(context.services.database, filter);
    const items: AuditEntry[] = [];
    for await (const entries of read((page - 1) * pageSize, pageSize)) items.push(...entries);
    return { items, total };
  }),

  export: operations.audit.export.handler(async ({ input: { format, ...filter }, context }) => {
    const { total, read } = await searchAudit(context.services.database, filter);
    if (total > MAX_AUDIT_EXPORT) throw refusal("AUDIT_EXPORT_TOO_LARGE", { most: MAX_AUDIT_EXPORT });
    const { type, start, write } = FORMATS[format];
    const pieces = [new Blob([start])];
    for await (const entries of read(0, total)) pieces.push(new Blob([write(entries)]));
    return new File(pieces, `osprey-audit.${format}`, { type });
  }),
};
