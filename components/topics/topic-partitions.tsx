import { Server } from "lucide-react";
import { useTranslations } from "next-intl";
import { useAccess } from "@/components/account/use-access";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { bySize, LocalTable } from "@/components/table/local-table";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { TopicDetail, TopicPartition } from "@/lib/contract/topics";

const SORTERS = {
  partition: (row: TopicPartition) => row.partition,
  leader: (row: TopicPartition) => row.leader ?? -1,
  outOfSync: (row: TopicPartition) => row.replicas.length - row.isr.length,
  messages: (row: TopicPartition) => bySize(row.messages),
  size: (row: TopicPartition) => bySize(row.sizeBytes),
  messagesIn: (row: TopicPartition) => row.messagesInPerSecond,
};

export function TopicPartitions({ topic }: { topic: TopicDetail }) {
  const t = useTranslations("topics");
  const tBrokers = useTranslations("brokers");
  const paths = usePaths();
  const seesBrokers = useAccess().allows({ cluster: useClusterName() });

  function leaderCell({ leader }: TopicPartition) {
    if (leader === null) return <Badge tone="critical">{t("noLeader")}</Badge>;
    const name = tBrokers("name", { id: String(leader) });
    if (!seesBrokers) return name;
    return (
      <Link href={paths.broker(leader)} className="link">
        {name}
      </Link>
    );
  }

  function inSyncCell({ replicas, isr }: TopicPartition) {
    const missing = replicas.filter((replica) => !isr.includes(replica));
    return (
      <>
        <BrokerIds ids={isr} />{" "}
        {missing.length > 0 && <Badge tone="warning">{t("missing", { brokers: missing.join(", ") })}</Badge>}
      </>
    );
  }

  return (
    <Card title={t("partitions")} className="overflow-hidden">
      <LocalTable
        name="partitions"
        rows={topic.partitions}
        rowKey={(row) => row.partition}
        sorters={SORTERS}
        defaultSort="partition"
        columns={[
          { header: t("partition"), sort: "partition", cell: (row) => row.partition },
          { header: t("leader"), sort: "leader", cell: leaderCell },
          { header: t("replicas"), cell: (row) => <BrokerIds ids={row.replicas} /> },
          {
            header: t("inSync"),
            meaning: t("inSyncMeaning"),
            sort: "outOfSync",
            worstFirst: true,
            cell: inSyncCell,
          },
          {
            header: t("logStart"),
            numeric: true,
            cell: (row) => <Amount value={row.logStart} unit="offset" />,
          },
          { header: t("logEnd"), numeric: true, cell: (row) => <Amount value={row.logEnd} unit="offset" /> },
          {
            header: t("messages"),
            sort: "messages",
            numeric: true,
            cell: (row) => (
              <Amount value={row.messages} qualifier={topic.messagesIsUpperBound && "upperBound"} />
            ),
          },
          {
            header: t("size"),
            sort: "size",
            numeric: true,
            cell: (row) => <Amount value={row.sizeBytes} unit="bytes" />,
          },
          {
            header: t("messagesIn"),
            sort: "messagesIn",
            numeric: true,
            cell: (row) => <Amount value={row.messagesInPerSecond} unit="rate" />,
          },
        ]}
      />
    </Card>
  );
}

/** In boxes, so that the id 0 is not read as "no replicas". */
function BrokerIds({ ids }: { ids: number[] }) {
  const t = useTranslations("brokers");
  return (
    <span className="inline-flex gap-1 align-middle">
      {ids.map((id) => (
        <Badge key={id} icon={Server} title={t("name", { id: String(id) })}>
          {id}
        </Badge>
      ))}
    </span>
  );
}
