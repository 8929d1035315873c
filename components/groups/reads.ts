import { type inferParserType, parseAsStringLiteral } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";
import { STATUSES } from "@/lib/contract/groups-status";

export const groupListParams = {
  ...listParams(["name", "state", "status", "members", "lag", "lagSeconds", "consumed"], "-lag"),
  status: parseAsStringLiteral(STATUSES),
};

export function groupsRead(cluster: string, { status, ...state }: inferParserType<typeof groupListParams>) {
  return read("groups", "list", { cluster, pageSize: PAGE_SIZE, ...state, ...(status && { status }) });
}

export const groupRead = (cluster: string, group: string) => read("groups", "get", { cluster, group });
