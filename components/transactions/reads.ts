import type { inferParserType } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

export const transactionListParams = listParams(["name", "age", "heldBack"], "-age");

export const transactionsRead = (cluster: string, state: inferParserType<typeof transactionListParams>) =>
  read("transactions", "list", { cluster, pageSize: PAGE_SIZE, ...state });
