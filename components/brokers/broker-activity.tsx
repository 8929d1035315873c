"use client";

import { useTranslations } from "next-intl";
import type { ChartName } from "@/components/charts/chart-spec";
import { History } from "@/components/charts/history";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { useClusterName } from "@/components/shell/workspace";
import { Table } from "@/components/table/table";
import { InflowStat } from "@/components/topics/inflow-stat";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stats";
import type { BrokerDetail } from "@/lib/contract/brokers";
import { DiskMeter } from "./broker-parts";
import { brokerRead } from "./reads";

const PROTOCOL_CHARTS: ChartName[] = ["throughput", "bytes", "size"];
const SCRAPED_CHARTS: ChartName[] = [
  "throughput",
  "traffic",
  "requests",
  "size",
  "produceTime",
  "fetchTime",
  "cpu",
  "memory",
];
const EXAMPLE_ADDRESS = "http://{host}:7071/metrics";

export function BrokerActivity({ id }: { id: number }) {
  const cluster = useClusterName();
  return (
    <Loaded query={useLive(brokerRead(cluster, id))}>
      {(broker) => (
        <>
          <BrokerStats broker={broker} />
          <MetricsSource {...broker.metrics} />
          <History
            subject={{ cluster, kind: "broker", name: String(id) }}
            charts={broker.metrics.source === "none" ? PROTOCOL_CHARTS : SCRAPED_CHARTS}
          />
          <BrokerStorage broker={broker} />
        </>
      )}
    </Loaded>
  );
}

function MetricsSource({ source, problem }: BrokerDetail["metrics"]) {
  const t = useTranslations("brokers.metrics");
  if (source === "scraped") return null;
  return (
    <Notice tone={problem ? "warning" : "info"} title={t(source)}>
      {!problem && t("noneHint")} <code className="font-mono text-xs">{problem ?? EXAMPLE_ADDRESS}</code>
    </Notice>
  );
}

function BrokerStats({ broker }: { broker: BrokerDetail }) {
  const t = useTranslations();
  const count = broker.outOfSyncReplicas;
  return (
    <Stats>
      <InflowStat of={broker} />
      <Stat label={t("brokers.leaders")} meaning={t("brokers.leadersMeaning")}>
        <Amount value={broker.leaders} />
      </Stat>
      <Stat
        label={t("brokers.replicas")}
        note={count > 0 ? t("brokers.outOfSync", { count }) : t("brokers.allInSync")}
      >
        <Amount value={broker.replicas} />
      </Stat>
      <Stat label={t("topics.size")} note={t("overview.allReplicas")}>
        <Amount value={broker.sizeBytes} unit="bytes" />
      </Stat>
      <Stat
        label={t("brokers.freeDisk")}
        note={<DiskMeter total={broker.diskTotalBytes} free={broker.diskFreeBytes} />}
      >
        <Amount value={broker.diskFreeBytes} unit="bytes" />
      </Stat>
    </Stats>
  );
}

function BrokerStorage({ broker: { logDirs, largestTopics } }: { broker: BrokerDetail }) {
  const t = useTranslations();
  const size = {
    header: t("topics.size"),
    numeric: true,
    cell: (row: { sizeBytes: string }) => <Amount value={row.sizeBytes} unit="bytes" />,
  };
  const pathCell = ({ path, online }: BrokerDetail["logDirs"][number]) => (
    <>
      {!online && <Badge tone="critical">{t("brokers.offline")}</Badge>}{" "}
      <span title={path} className="font-mono text-xs">
        {path}
      </span>
    </>
  );
  return (
    <div className="grid items-start gap-3 xl:grid-cols-2">
      {largestTopics.length > 0 && (
        <Card title={t("brokers.largestTopics")} className="overflow-hidden">
          <Table
            rows={largestTopics}
            rowKey={(row) => row.topic}
            columns={[
              {
                header: t("topics.topic"),
                grow: true,
                cell: (row) => <NameLink kind="topic" name={row.topic} />,
              },
              {
                header: t("brokers.replicas"),
                numeric: true,
                cell: (row) => <Amount value={row.replicas} />,
              },
              size,
            ]}
          />
        </Card>
      )}
      {logDirs.length > 0 && (
        <Card title={t("brokers.logDirs")} className="overflow-hidden">
          <Table
            rows={logDirs}
            rowKey={(row) => row.path}
            columns={[
              { header: t("brokers.folder"), grow: true, cell: pathCell },
              size,
              {
                header: t("brokers.disk"),
                cell: (row) => <DiskMeter total={row.totalBytes} free={row.freeBytes} />,
              },
            ]}
          />
        </Card>
      )}
    </div>
  );
}
