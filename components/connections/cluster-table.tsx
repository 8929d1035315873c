import { PlugZap, Server } from "lucide-react";
import { useTranslations } from "next-intl";
import { useDenial } from "@/components/account/use-access";
import { RowActions } from "@/components/alerts/row-actions";
import { STATE_TONES } from "@/components/shell/cluster-switcher";
import { useWorkspace } from "@/components/shell/workspace";
import { type Column, Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import type { ClusterSummary } from "@/lib/contract/clusters";
import type { Connection } from "@/lib/contract/connections";
import { pathsOf } from "@/lib/contract/paths";

interface Row {
  name: string;
  watched: ClusterSummary | undefined;
  saved: Connection | undefined;
}

interface ClusterTableProps {
  /** Only an admin has them. */
  connections?: Connection[];
  testing?: string | undefined;
  onTest?: (name: string) => void;
  onEdit?: (saved: Connection) => void;
}

export function ClusterTable({ connections, testing, onTest, onEdit }: ClusterTableProps) {
  const t = useTranslations("connections");
  const tAll = useTranslations();
  const { clusters } = useWorkspace();
  const denial = useDenial({ role: "admin" });
  const rows = (connections ?? clusters).map(
    ({ name }): Row => ({
      name,
      watched: clusters.find((cluster) => cluster.name === name),
      saved: connections?.find((connection) => connection.name === name),
    }),
  );

  const columns: Column<Row>[] = [
    {
      header: t("name"),
      cell: ({ name, watched }) => (
        <span className="flex items-center gap-2 font-medium">
          {watched ? (
            <Link href={pathsOf(name).overview} className="link">
              {name}
            </Link>
          ) : (
            name
          )}
          <span className="flex gap-2 @max-lg:hidden">
            {watched?.embedded && <Badge>{tAll("shell.embedded")}</Badge>}
            {watched?.readOnly && <Badge>{tAll("shell.readOnly")}</Badge>}
          </span>
        </span>
      ),
    },
    {
      header: t("state"),
      cell: ({ watched, saved }) => {
        if (saved?.locked)
          return (
            <Badge tone="warning" title={t("lockedHint")}>
              {t("locked")}
            </Badge>
          );
        const state = watched?.state ?? "connecting";
        return (
          <Badge tone={STATE_TONES[state]} title={watched?.problem?.detail}>
            {tAll(`shell.clusterState.${state}`)}
          </Badge>
        );
      },
    },
    {
      header: t("fields.bootstrapServers"),
      grow: true,
      from: "medium",
      cell: ({ watched, saved }) => (
        <span className="text-muted">{(watched ?? saved?.settings)?.bootstrapServers}</span>
      ),
    },
    { header: t("security"), from: "wide", cell: ({ saved }) => saved && <Security {...saved} /> },
    {
      header: tAll("common.actions"),
      hideHeader: true,
      cell: ({ name, saved }) => (
        <RowActions
          subject="connections"
          name={name}
          disabledReason={
            denial ?? (saved?.fixed ? tAll("errors.CLUSTER_FIXED", { cluster: name }) : undefined)
          }
          onEdit={() => saved && onEdit?.(saved)}
          remove={(api) => api.connections.delete({ cluster: name })}
        >
          <Button
            variant="ghost"
            icon={PlugZap}
            label={t("testNamed", { name })}
            busy={testing === name}
            disabledReason={denial}
            onClick={() => onTest?.(name)}
          />
        </RowActions>
      ),
    },
  ];

  if (rows.length > 0) return <Table rows={rows} rowKey={({ name }) => name} columns={columns} />;
  return (
    <EmptyState icon={Server} title={t("none")}>
      {t("noneHint")}
    </EmptyState>
  );
}

function Security({ settings: { tls, mechanism = "NONE" }, secrets }: Connection) {
  const t = useTranslations("connections");
  const transport = t(secrets.includes("keyStore") ? "mutualTls" : tls ? "tls" : "plainText");
  return (
    <span className="flex gap-1">
      <Badge>{transport}</Badge>
      {mechanism !== "NONE" && <Badge>{t(`mechanisms.${mechanism}`)}</Badge>}
    </span>
  );
}
