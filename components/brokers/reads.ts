import { notFound } from "next/navigation";
import type { inferParserType } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";
import type { ConfigScope } from "@/lib/contract/topics-configs";

export const brokerListParams = listParams(["id", "leaders", "replicas", "size", "messagesIn"], "id");

export function brokersRead(cluster: string, state: inferParserType<typeof brokerListParams>) {
  return read("brokers", "list", { cluster, pageSize: PAGE_SIZE, ...state });
}

export const brokerRead = (cluster: string, broker: number) => read("brokers", "get", { cluster, broker });

export const brokerConfigsRead = (cluster: string, broker: number, scope: ConfigScope = "broker") =>
  read("brokers", "configs", { cluster, broker, scope });

export const embeddedBrokersRead = (cluster: string) => read("brokers", "embedded", { cluster });

/** The id in a page's address, which may be any text. */
export function brokerIdOf(text: string): number {
  return /^\d{1,10}$/.test(text) ? Number(text) : notFound();
}
