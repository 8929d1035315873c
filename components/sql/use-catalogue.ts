import { useQueryClient } from "@tanstack/react-query";
import { read } from "@/components/data/read";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { api } from "@/lib/contract/client";
import { MAX_PAGE_SIZE } from "@/lib/contract/limits";
import { asTable, type Catalogue } from "./completion";

const REFRESH_MS = 60_000;

/** What the editor completes. A topic's fields come from its first messages. */
export function useCatalogue(): Catalogue & { isLoaded: boolean } {
  const cluster = useClusterName();
  const client = useQueryClient();
  const { data } = useLive(read("topics", "list", { cluster, pageSize: MAX_PAGE_SIZE }), REFRESH_MS);

  function fieldsOf(topic: string) {
    const sql = `SELECT DISTINCT unnest(json_keys(try_cast(value AS JSON))) FROM (FROM ${asTable(topic)} LIMIT 200)`;
    const queryFn = async () => (await api.sql.query({ cluster, sql })).rows.map(([name]) => String(name));
    // Without suggestions the editor still works, and running the query tells what is wrong.
    return client.fetchQuery({ queryKey: [cluster, sql], queryFn, staleTime: REFRESH_MS }).catch(() => []);
  }

  return { topics: data?.items.map(({ name }) => name) ?? [], fieldsOf, isLoaded: data !== undefined };
}
