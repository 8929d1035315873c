"use client";

import { Network } from "lucide-react";
import { useTranslations } from "next-intl";
import { BrokersPage } from "@/components/brokers/brokers-page";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Stat, Stats } from "@/components/ui/stats";
import { Time } from "@/components/ui/time";
import type { EnsembleMember, KraftQuorum } from "@/lib/contract/quorum";
import { quorumRead } from "./reads";

const FIGURES = [
  "connections",
  "outstandingRequests",
  "meanLatencyMs",
  "maxLatencyMs",
  "nodes",
  "watches",
  "syncedFollowers",
] as const;

export function QuorumPage() {
  const t = useTranslations("quorum");
  return (
    <BrokersPage>
      <Loaded query={useLive(quorumRead(useClusterName()))}>
        {({ kraft, ensemble }) => (
          <>
            {kraft && <Kraft {...kraft} />}
            {ensemble && <Ensemble members={ensemble} />}
            {!kraft && !ensemble && (
              <EmptyState icon={Network} title={t("usesZooKeeper")}>
                {t("usesZooKeeperHint")}
              </EmptyState>
            )}
          </>
        )}
      </Loaded>
    </BrokersPage>
  );
}

function Kraft({ leader, epoch, highWatermark, members }: KraftQuorum) {
  const t = useTranslations("quorum");
  const observers = members.filter(({ role }) => role === "observer").length;
  return (
    <>
      <Stats>
        <Stat label={t("roles.leader")}>{t("node", { id: String(leader) })}</Stat>
        <Stat label={t("epoch")} note={t("epochMeaning")}>
          <Amount value={epoch} unit="offset" />
        </Stat>
        <Stat label={t("highWatermark")} note={t("highWatermarkMeaning")}>
          <Amount value={highWatermark} unit="offset" />
        </Stat>
        <Stat label={t("voters")} note={t("observers", { count: observers })}>
          <Amount value={members.length - observers} />
        </Stat>
      </Stats>
      <Card title={t("kraft")} className="overflow-hidden">
        <Table
          rows={members}
          rowKey={({ role, id }) => `${role} ${id}`}
          columns={[
            { header: t("member"), grow: true, cell: ({ id }) => t("node", { id: String(id) }) },
            {
              header: t("role"),
              cell: ({ role }) => (
                <Badge tone={role === "leader" ? "info" : "neutral"}>{t(`roles.${role}`)}</Badge>
              ),
            },
            {
              header: t("logEnd"),
              numeric: true,
              cell: ({ logEnd }) => <Amount value={logEnd} unit="offset" />,
            },
            { header: t("lag"), numeric: true, cell: ({ lag }) => <Amount value={lag} /> },
            {
              header: t("lastFetch"),
              from: "medium",
              cell: ({ lastFetchAt }) =>
                lastFetchAt ? <Time value={lastFetchAt} /> : <Amount value={null} />,
            },
          ]}
        />
      </Card>
    </>
  );
}

function Ensemble({ members }: { members: EnsembleMember[] }) {
  const t = useTranslations("quorum");
  const roleCell = ({ problem, role }: EnsembleMember) =>
    problem ? (
      <Badge tone={problem === "not-allowed" ? "warning" : "critical"}>{t(`problems.${problem}`)}</Badge>
    ) : (
      <Badge>{role}</Badge>
    );
  return (
    <Card title={t("ensemble")} hint={t("ensembleHint")} className="overflow-hidden">
      <Table
        rows={members}
        rowKey={({ address }) => address}
        columns={[
          { header: t("member"), grow: true, cell: ({ address }) => address },
          { header: t("role"), cell: roleCell },
          { header: t("version"), from: "wide", cell: ({ version }) => version },
          ...FIGURES.map((figure) => ({
            header: t(`figures.${figure}`),
            numeric: true,
            cell: (member: EnsembleMember) => <Amount value={member[figure]} />,
          })),
        ]}
      />
    </Card>
  );
}
