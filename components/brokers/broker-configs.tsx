"use client";

import { useTranslations } from "next-intl";
import { CONFIG_POLL_MS, useConfigFilter } from "@/components/configs/config-filter";
import { ConfigValue } from "@/components/configs/config-value";
import { SourceLabel } from "@/components/configs/source-label";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { NoMatch } from "@/components/table/list-card";
import { LocalTable } from "@/components/table/local-table";
import { matchesSearch } from "@/components/table/search-box";
import { Card } from "@/components/ui/card";
import type { ConfigEntry } from "@/lib/contract/topics-configs";
import { brokerConfigsRead } from "./reads";

const SORTERS = { name: (entry: ConfigEntry) => entry.name, source: (entry: ConfigEntry) => entry.source };

export function BrokerConfigs({ id }: { id: number }) {
  const query = useLive(brokerConfigsRead(useClusterName(), id), CONFIG_POLL_MS);
  return <Loaded query={query}>{({ items }) => <ConfigTable entries={items} />}</Loaded>;
}

function ConfigTable({ entries }: { entries: ConfigEntry[] }) {
  const t = useTranslations("configs");
  const changed = entries.filter(({ source }) => source !== "default");
  const { search, onlySet, toolbar } = useConfigFilter(t("onlyChanged", { count: changed.length }));
  const rows = (onlySet ? changed : entries).filter(({ name, value }) => matchesSearch(search, name, value));

  const nameCell = ({ name, documentation }: ConfigEntry) => (
    <span title={documentation ?? undefined} className="font-medium font-mono text-xs">
      {name}
    </span>
  );
  const valueCell = (entry: ConfigEntry) =>
    entry.sensitive ? <span className="text-faint">{t("hidden")}</span> : <ConfigValue {...entry} />;

  return (
    <Card className="overflow-hidden">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">{toolbar}</div>
      {rows.length === 0 && search ? (
        <NoMatch search={search} />
      ) : (
        <LocalTable
          name="configs"
          rows={rows}
          rowKey={(entry) => entry.name}
          sorters={SORTERS}
          defaultSort="name"
          columns={[
            { header: t("key"), sort: "name", cell: nameCell },
            { header: t("value"), grow: true, cell: valueCell },
            { header: t("source"), sort: "source", cell: ({ source }) => <SourceLabel source={source} /> },
          ]}
        />
      )}
    </Card>
  );
}
