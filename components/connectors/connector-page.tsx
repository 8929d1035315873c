"use client";

import { EyeOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { LagAmount, TimeLag } from "@/components/groups/lag-columns";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { type Column, Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Card, CardNote } from "@/components/ui/card";
import { Stat, Stats } from "@/components/ui/stats";
import type { ConnectorDetail, ConnectorTask } from "@/lib/contract/connectors";
import { ConnectorActions, RestartButton } from "./connector-actions";
import { StateBadge, shortName, TypeBadge } from "./connector-parts";
import { Failures } from "./failures";
import { connectorRead } from "./reads";

type Props = { connector: ConnectorDetail };

export function ConnectorPage({ name }: { name: string }) {
  const t = useTranslations("connectors");
  const tShell = useTranslations("shell");
  const paths = usePaths();
  const query = useLive(connectorRead(useClusterName(), name));
  const { data } = query;
  return (
    <Page
      title={name}
      parent={{ href: paths.connectors, label: tShell("connectors") }}
      badges={
        data && (
          <>
            <TypeBadge type={data.type} />
            <StateBadge {...data} />
          </>
        )
      }
      actions={data && <ConnectorActions connector={data} />}
    >
      <Loaded query={query}>
        {(connector) => (
          <>
            <Failures connector={connector} />
            <Figures connector={connector} />
            <Tasks connector={connector} />
            {connector.topics.length > 0 && (
              <Card title={t("topics")}>
                <div className="flex flex-wrap gap-x-5 gap-y-1 border-t px-4 py-2.5">
                  {connector.topics.map((topic) => (
                    <NameLink key={topic} kind="topic" name={topic} />
                  ))}
                </div>
              </Card>
            )}
            <Settings connector={connector} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ connector: { runningTasks, taskCount, group, plugin, worker } }: Props) {
  const t = useTranslations("connectors");
  const tLag = useTranslations("lag");
  return (
    <Stats>
      <Stat label={t("runningTasks")}>{t("running", { running: runningTasks, count: taskCount })}</Stat>
      {group && (
        <>
          <Stat
            label={tLag("lag")}
            meaning={t("lagMeaning")}
            note={<NameLink kind="group" name={group.name} />}
          >
            <LagAmount {...group} />
          </Stat>
          <Stat label={tLag("timeLag")} meaning={tLag("timeLagMeaning")}>
            <TimeLag {...group} />
          </Stat>
        </>
      )}
      <Stat label={t("plugin")} meaning={plugin} note={worker}>
        {shortName(plugin)}
      </Stat>
    </Stats>
  );
}

function Tasks({ connector: { name, tasks, group } }: Props) {
  const t = useTranslations("connectors");
  const tAll = useTranslations();
  const lag: Column<ConnectorTask> = {
    header: tAll("lag.lag"),
    numeric: true,
    cell: (task) => <Amount value={task.lag} />,
  };
  const columns: Column<ConnectorTask>[] = [
    { header: t("task"), cell: ({ id }) => id },
    { header: t("state"), cell: ({ state }) => <StateBadge state={state} /> },
    { header: t("worker"), grow: true, from: "medium", cell: ({ worker }) => worker },
    ...(group ? [lag] : []),
    {
      header: tAll("common.actions"),
      hideHeader: true,
      cell: ({ id }) => (
        <RestartButton
          variant="ghost"
          label={t("restartTask", { id })}
          what={{ connector: name, task: id }}
        />
      ),
    },
  ];
  return (
    <Card title={t("tasks")} className="overflow-hidden">
      {tasks.length > 0 ? (
        <Table columns={columns} rows={tasks} rowKey={({ id }) => id} />
      ) : (
        <CardNote>{t("noTasks")}</CardNote>
      )}
    </Card>
  );
}

function Settings({ connector: { config } }: Props) {
  const t = useTranslations("connectors");
  return (
    <Card title={t("settings")}>
      <dl className="wrap-anywhere font-mono text-xs">
        {Object.entries(config).map(([name, value]) => (
          <div key={name} className="grid items-center gap-x-4 border-t px-4 py-2 sm:grid-cols-[1fr_2fr]">
            <dt className="text-muted">{name}</dt>
            <dd>{value ?? <Badge icon={EyeOff}>{t("hidden")}</Badge>}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
