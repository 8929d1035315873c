import { type inferParserType, parseAsInteger } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

/** Schemas seldom change, and each read goes to the registry. */
export const SCHEMA_POLL_MS = 15_000;

export const subjectListParams = listParams(["name"], "name");
export const subjectParams = { version: parseAsInteger };

export const subjectsRead = (cluster: string, state: inferParserType<typeof subjectListParams>) =>
  read("schemas", "list", { cluster, pageSize: PAGE_SIZE, ...state });

export const subjectRead = (cluster: string, subject: string, version: number | null) =>
  read("schemas", "get", { cluster, subject, ...(version !== null && { version }) });
