import type { inferParserType } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

export const connectorListParams = listParams(["name", "state", "lag"], "-state");

export const connectorsRead = (cluster: string, state: inferParserType<typeof connectorListParams>) =>
  read("connectors", "list", { cluster, pageSize: PAGE_SIZE, ...state });

export const connectorRead = (cluster: string, connector: string) =>
  read("connectors", "get", { cluster, connector });
