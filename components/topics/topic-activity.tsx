"use client";

import { Users } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { History } from "@/components/charts/history";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { LAG_SORTERS, useLagColumns } from "@/components/groups/lag-columns";
import { NameLink } from "@/components/shell/name-link";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { LocalTable } from "@/components/table/local-table";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stats";
import type { TopicDetail } from "@/lib/contract/topics";
import { InflowStat } from "./inflow-stat";
import { topicRead } from "./reads";
import { MessageCount, Retention } from "./topic-columns";
import { TopicPartitions } from "./topic-partitions";

const CONSUMER_SORTERS = { ...LAG_SORTERS, group: (row: { group: string }) => row.group };

export function TopicActivity({ name }: { name: string }) {
  const cluster = useClusterName();
  return (
    <Loaded query={useLive(topicRead(cluster, name))}>
      {(topic) => (
        <>
          {topic.streamsApplication !== null && <StreamsNotice name={topic.streamsApplication} />}
          <TopicStats topic={topic} />
          <History
            subject={{ cluster, kind: "topic", name }}
            charts={
              topic.groupCount > 0 ? ["throughput", "lag", "bytes", "size"] : ["throughput", "bytes", "size"]
            }
          />
          <TopicConsumers topic={topic} />
          <TopicPartitions topic={topic} />
        </>
      )}
    </Loaded>
  );
}

function StreamsNotice({ name }: { name: string }) {
  const t = useTranslations("topics");
  const paths = usePaths();
  const link = (text: ReactNode) => (
    <Link href={paths.group(name)} className="font-medium underline">
      {text}
    </Link>
  );
  return <Notice tone="info">{t.rich("partOfStreams", { name, link })}</Notice>;
}

function TopicStats({ topic }: { topic: TopicDetail }) {
  const t = useTranslations();
  return (
    <Stats>
      <InflowStat of={topic} />
      <Stat
        label={t("lag.lag")}
        meaning={t("lag.lagMeaning")}
        note={t("overview.inGroups", { count: topic.groupCount })}
      >
        <Amount value={topic.lag} />
      </Stat>
      <Stat label={t("topics.messages")} meaning={t("topics.messagesMeaning")}>
        <MessageCount topic={topic} />
      </Stat>
      <Stat label={t("topics.size")} note={t("topics.leaderLogs")}>
        <Amount value={topic.sizeBytes} unit="bytes" />
      </Stat>
      <Stat label={t("topics.partitions")} note={t("topics.copies", { count: topic.replicationFactor })}>
        <Amount value={topic.partitionCount} />
      </Stat>
      <Stat label={t("topics.retention")} note={topic.cleanupPolicy}>
        <Retention topic={topic} />
      </Stat>
    </Stats>
  );
}

function TopicConsumers({ topic }: { topic: TopicDetail }) {
  const t = useTranslations();
  const lag = useLagColumns();
  return (
    <Card title={t("topics.consumers")} className="overflow-hidden">
      {topic.consumers.length === 0 ? (
        <EmptyState icon={Users} title={t("topics.noConsumers")}>
          {t("topics.noConsumersHint")}
        </EmptyState>
      ) : (
        <LocalTable
          name="consumers"
          rows={topic.consumers}
          rowKey={(row) => row.group}
          sorters={CONSUMER_SORTERS}
          defaultSort="-lag"
          columns={[
            {
              header: t("groups.group"),
              sort: "group",
              grow: true,
              cell: (row) => <NameLink kind="group" name={row.group} />,
            },
            lag.status,
            { header: t("groups.members"), numeric: true, from: "medium", cell: (row) => row.memberCount },
            lag.consumed,
            lag.lagSeconds,
            lag.lag,
          ]}
        />
      )}
    </Card>
  );
}
