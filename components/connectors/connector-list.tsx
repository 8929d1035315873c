"use client";

import { Cable, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { ServiceMissing } from "@/components/connections/service-missing";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { LagAmount, TimeLag } from "@/components/groups/lag-columns";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import type { Column } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { ConnectorRow } from "@/lib/contract/connectors";
import { StateBadge, shortName, TypeBadge } from "./connector-parts";
import { connectorListParams, connectorsRead } from "./reads";

const ConnectorDialog = dynamic(() => import("./connector-dialog"), { ssr: false });

function useColumns(): Column<ConnectorRow, "name" | "state" | "lag">[] {
  const t = useTranslations("connectors");
  const tLag = useTranslations("lag");
  return [
    {
      header: t("name"),
      sort: "name",
      grow: true,
      cell: ({ name }) => <NameLink kind="connector" name={name} />,
    },
    { header: t("state"), sort: "state", worstFirst: true, cell: (row) => <StateBadge {...row} /> },
    { header: t("type"), from: "medium", cell: ({ type }) => <TypeBadge type={type} /> },
    {
      header: t("plugin"),
      from: "wide",
      cell: ({ plugin }) => <span title={plugin}>{shortName(plugin)}</span>,
    },
    {
      header: t("runningTasks"),
      numeric: true,
      from: "medium",
      cell: (row) => t("running", { running: row.runningTasks, count: row.taskCount }),
    },
    {
      header: tLag("lag"),
      meaning: t("lagMeaning"),
      sort: "lag",
      numeric: true,
      cell: ({ group }) => (group ? <LagAmount {...group} /> : <Amount value={null} />),
    },
    {
      header: tLag("timeLag"),
      meaning: tLag("timeLagMeaning"),
      numeric: true,
      from: "wide",
      cell: ({ group }) => (group ? <TimeLag {...group} /> : <Amount value={null} />),
    },
  ];
}

export function ConnectorList() {
  const t = useTranslations("connectors");
  const title = useTranslations("shell")("connectors");
  const [state, setState] = useQueryStates(connectorListParams);
  const query = useLive(connectorsRead(useClusterName(), state));
  const [creating, setCreating] = useState(false);
  const obstacle = useOwnObstacle("admin");
  const columns = useColumns();
  const { configured, problem, sampledAt } = query.data ?? {};
  if (configured === false) return <ServiceMissing subject="connectors" title={title} icon={Cable} />;

  return (
    <Page
      title={title}
      actions={
        <Button variant="primary" icon={Plus} disabledReason={obstacle} onClick={() => setCreating(true)}>
          {t("form.create")}
        </Button>
      }
    >
      {problem && (
        <Notice tone="critical" title={t("down")}>
          <p>{problem}</p>
          {sampledAt && t.rich("lastKnown", { time: () => <Time value={sampledAt} /> })}
        </Notice>
      )}
      {sampledAt !== null && (
        <ListCard
          query={query}
          state={state}
          onChange={setState}
          searchLabel={t("search")}
          countLabel={(count) => t("count", { count })}
          empty={
            <EmptyState icon={Cable} title={t("none")}>
              {t("noneHint")}
            </EmptyState>
          }
          rowKey={({ name }) => name}
          columns={columns}
        />
      )}
      {creating && <ConnectorDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
