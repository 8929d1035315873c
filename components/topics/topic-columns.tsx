import { useTranslations } from "next-intl";
import { Sparkline } from "@/components/charts/sparkline";
import { NameLink } from "@/components/shell/name-link";
import type { Column } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { useFormats } from "@/components/ui/use-formats";
import { formatExact } from "@/lib/contract/format";
import { isUnlimited } from "@/lib/contract/format-config";
import type { TopicRow } from "@/lib/contract/topics";

export function TopicBadges({ topic }: { topic: TopicRow }) {
  const t = useTranslations("topics");
  const { offlinePartitions: offline, underReplicatedPartitions: outOfSync } = topic;
  return (
    <>
      {offline > 0 && <Badge tone="critical">{t("offline", { count: offline })}</Badge>}
      {outOfSync > 0 && <Badge tone="warning">{t("underReplicated", { count: outOfSync })}</Badge>}
      {topic.internal && <Badge>{t("internal")}</Badge>}
      {topic.cleanupPolicy?.includes("compact") && <Badge>{t("compacted")}</Badge>}
    </>
  );
}

export function MessageCount({ topic }: { topic: TopicRow }) {
  return <Amount value={topic.messages} qualifier={topic.messagesIsUpperBound && "upperBound"} />;
}

export function Retention({ topic: { cleanupPolicy, retentionMs } }: { topic: TopicRow }) {
  const t = useTranslations();
  const formats = useFormats();
  if (cleanupPolicy === "compact") return t("topics.latestPerKey");
  if (retentionMs === null) return <Amount value={null} />;
  if (isUnlimited("retention.ms", retentionMs)) return t("topics.forever");
  return (
    <span title={t("configs.exact.duration", { value: formatExact(retentionMs) })}>
      {formats.duration(retentionMs)}
    </span>
  );
}

export function useTopicColumns() {
  const t = useTranslations();
  return {
    name: {
      header: t("topics.topic"),
      sort: "name",
      grow: true,
      cell: (topic) => (
        <NameLink kind="topic" name={topic.name}>
          <TopicBadges topic={topic} />
        </NameLink>
      ),
    },
    partitions: {
      header: t("topics.partitions"),
      sort: "partitions",
      numeric: true,
      from: "medium",
      cell: (topic) => <Amount value={topic.partitionCount} />,
    },
    replicas: {
      header: t("topics.replicas"),
      numeric: true,
      from: "wide",
      cell: (topic) => topic.replicationFactor,
    },
    retention: {
      header: t("topics.retention"),
      numeric: true,
      from: "wide",
      cell: (topic) => <Retention topic={topic} />,
    },
    messages: {
      header: t("topics.messages"),
      meaning: t("topics.messagesMeaning"),
      sort: "messages",
      numeric: true,
      cell: (topic) => <MessageCount topic={topic} />,
    },
    size: {
      header: t("topics.size"),
      sort: "size",
      numeric: true,
      from: "medium",
      cell: (topic) => <Amount value={topic.sizeBytes} unit="bytes" />,
    },
    groups: {
      header: t("shell.groups"),
      sort: "groups",
      numeric: true,
      from: "wide",
      cell: (topic) => <Amount value={topic.groupCount} />,
    },
    lag: {
      header: t("lag.lag"),
      sort: "lag",
      numeric: true,
      from: "medium",
      cell: (topic) => <Amount value={topic.lag} />,
    },
    messagesIn: {
      header: t("topics.messagesIn"),
      sort: "messagesIn",
      numeric: true,
      cell: (topic) => <Amount value={topic.messagesInPerSecond} unit="rate" />,
    },
    trend: {
      header: t("topics.trend"),
      from: "medium",
      cell: (topic) => <Sparkline metric="messagesIn" values={topic.trend} />,
    },
  } as const satisfies Record<string, Column<TopicRow, string>>;
}
