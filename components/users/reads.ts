import type { inferParserType } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

export const POLL_MS = 15_000;

export const userListParams = listParams(["name", "signedInAt"], "name");
export const tokenListParams = listParams(["name", "createdAt", "expiresAt"], "-createdAt");

export const usersRead = (state: inferParserType<typeof userListParams>) =>
  read("users", "list", { ...state, pageSize: PAGE_SIZE });

export const tokensRead = (state: inferParserType<typeof tokenListParams>) =>
  read("tokens", "list", { ...state, pageSize: PAGE_SIZE });

export const mappingsRead = read("users", "mappings", {});
export const methodsRead = read("auth", "methods", {});
