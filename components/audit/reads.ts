import { type inferParserType, parseAsInteger, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { read } from "@/components/data/read";
import { PAGE_SIZE, pageParam } from "@/components/table/list-params";
import type { AuditResult } from "@/lib/contract/audit";

export const RESULTS = ["done", "denied", "failed", "unfinished"] as const satisfies AuditResult[];

export const auditParams = {
  search: parseAsString.withDefault(""),
  result: parseAsStringLiteral(RESULTS),
  from: parseAsInteger,
  to: parseAsInteger,
  page: pageParam,
};
export type AuditState = inferParserType<typeof auditParams>;

export const filterOf = ({ search, result, from, to }: AuditState) => ({
  search,
  ...(result && { result }),
  ...(from && { from }),
  ...(to && { to }),
});

export const auditRead = (state: AuditState) =>
  read("audit", "list", { ...filterOf(state), page: state.page, pageSize: PAGE_SIZE });
