"use client";

import { Users } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { Sparkline } from "@/components/charts/sparkline";
import { useLive } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Amount } from "@/components/ui/amount";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { STATUSES } from "@/lib/contract/groups-status";
import { KindBadge, readsTopics } from "./group-kind";
import { useLagColumns } from "./lag-columns";
import { groupListParams, groupsRead } from "./reads";

export function GroupList() {
  const t = useTranslations();
  const [state, setState] = useQueryStates(groupListParams);
  const query = useLive(groupsRead(useClusterName(), state));
  const lag = useLagColumns();

  const counts = query.data?.statusCounts ?? {};
  const statuses = STATUSES.filter((status) => counts[status] || status === state.status).map((value) => ({
    value,
    label: t("groups.statusCount", { status: t(`lag.statuses.${value}`), count: counts[value] ?? 0 }),
  }));

  return (
    <Page title={t("shell.groups")}>
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("groups.search")}
        countLabel={(count) => t("groups.count", { count })}
        filters={
          <Select
            aria-label={t("lag.status")}
            value={state.status ?? ""}
            options={[{ value: "" as const, label: t("groups.anyStatus") }, ...statuses]}
            onChange={(status) => setState({ status: status || null, page: 1 })}
          />
        }
        empty={
          <EmptyState icon={Users} title={t(state.status ? "groups.noneWithStatus" : "groups.none")}>
            {!state.status && t("groups.noneHint")}
          </EmptyState>
        }
        rowKey={(group) => group.name}
        columns={[
          {
            header: t("groups.group"),
            sort: "name",
            grow: true,
            cell: (group) => (
              <NameLink kind="group" name={group.name}>
                <KindBadge {...group} />
                <span className="@max-4xl:hidden min-w-0 flex-1 basis-0 truncate text-faint text-xs">
                  {group.topics.join(", ")}
                </span>
              </NameLink>
            ),
          },
          { ...lag.status, cell: (group) => readsTopics(group) && lag.status.cell(group) },
          {
            header: t("groups.state"),
            sort: "state",
            from: "wide",
            cell: (group) => (
              <span className="text-muted">{t("groups.kafkaState", { state: group.state })}</span>
            ),
          },
          {
            header: t("groups.members"),
            sort: "members",
            numeric: true,
            from: "medium",
            cell: (group) => <Amount value={group.memberCount} />,
          },
          lag.consumed,
          lag.lagSeconds,
          lag.lag,
          {
            header: t("topics.trend"),
            from: "medium",
            cell: (group) => <Sparkline metric="lag" values={group.trend} />,
          },
        ]}
      />
    </Page>
  );
}
