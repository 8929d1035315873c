"use client";

import { Server } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useLive } from "@/components/data/use-live";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import type { BrokerRow } from "@/lib/contract/brokers";
import { addressOf, BrokerState, DiskMeter } from "./broker-parts";
import { BrokersPage } from "./brokers-page";
import { brokerListParams, brokersRead } from "./reads";

export function BrokerList() {
  const t = useTranslations();
  const paths = usePaths();
  const [state, setState] = useQueryStates(brokerListParams);
  const query = useLive(brokersRead(useClusterName(), state));

  const nameCell = (broker: BrokerRow) => (
    <span className="flex items-center gap-2">
      <Link href={paths.broker(broker.id)} className="link font-medium -outline-offset-2">
        {t("brokers.name", { id: String(broker.id) })}
      </Link>
      <span className="truncate text-faint">{addressOf(broker)}</span>
      {broker.rack && <Badge title={t("brokers.rack")}>{broker.rack}</Badge>}
    </span>
  );

  const replicasCell = ({ replicas, outOfSyncReplicas: count }: BrokerRow) => (
    <>
      {count > 0 && <Badge tone="warning">{t("brokers.outOfSync", { count })}</Badge>}{" "}
      <Amount value={replicas} />
    </>
  );

  return (
    <BrokersPage>
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("brokers.search")}
        countLabel={(count) => t("brokers.count", { count })}
        empty={<EmptyState icon={Server} title={t("brokers.none")} />}
        rowKey={(broker) => broker.id}
        columns={[
          { header: t("brokers.broker"), sort: "id", grow: true, cell: nameCell },
          { header: t("brokers.state"), cell: (broker) => <BrokerState state={broker.state} /> },
          {
            header: t("brokers.leaders"),
            meaning: t("brokers.leadersMeaning"),
            sort: "leaders",
            numeric: true,
            cell: (broker) => <Amount value={broker.leaders} />,
          },
          {
            header: t("brokers.replicas"),
            sort: "replicas",
            numeric: true,
            from: "medium",
            cell: replicasCell,
          },
          {
            header: t("topics.messagesIn"),
            sort: "messagesIn",
            numeric: true,
            from: "medium",
            cell: (broker) => <Amount value={broker.messagesInPerSecond} unit="rate" />,
          },
          {
            header: t("topics.size"),
            sort: "size",
            numeric: true,
            from: "medium",
            cell: (broker) => <Amount value={broker.sizeBytes} unit="bytes" />,
          },
          {
            header: t("brokers.disk"),
            from: "wide",
            cell: (broker) => <DiskMeter total={broker.diskTotalBytes} free={broker.diskFreeBytes} />,
          },
        ]}
      />
    </BrokersPage>
  );
}
