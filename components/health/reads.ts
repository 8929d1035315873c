import { type inferParserType, parseAsBoolean } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

export const mapParams = {
  ...listParams(["name", "trouble"], "-trouble"),
  onlyTroubled: parseAsBoolean.withDefault(false),
};

export const mapRead = (cluster: string, state: inferParserType<typeof mapParams>) =>
  read("health", "map", { cluster, pageSize: PAGE_SIZE, ...state });

export const healthRead = (cluster: string) => read("health", "get", { cluster });

export const quorumRead = (cluster: string) => read("quorum", "get", { cluster });
