import type { inferParserType } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

/** These lists are read from the cluster each time, and seldom change. */
export const ACCESS_POLL_MS = 10_000;

export const aclListParams = listParams(["principal", "resource"], "principal");
export const nameListParams = listParams(["name"], "name");

export const aclsRead = (cluster: string, state: inferParserType<typeof aclListParams>) =>
  read("acls", "list", { cluster, pageSize: PAGE_SIZE, ...state });

export const scramUsersRead = (cluster: string, state: inferParserType<typeof nameListParams>) =>
  read("scramUsers", "list", { cluster, pageSize: PAGE_SIZE, ...state });

export const quotasRead = (cluster: string, state: inferParserType<typeof nameListParams>) =>
  read("quotas", "list", { cluster, pageSize: PAGE_SIZE, ...state });
