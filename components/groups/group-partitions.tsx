import { Rows3 } from "lucide-react";
import { useTranslations } from "next-intl";
import { NextRecordLink } from "@/components/messages/next-record-link";
import { SkipButton } from "@/components/offsets/skipping";
import { NameLink } from "@/components/shell/name-link";
import { PAGE_SIZE } from "@/components/table/list-params";
import { bySize, LocalTable } from "@/components/table/local-table";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { GroupDetail, GroupPartition } from "@/lib/contract/groups";
import { LAG_SORTERS, useLagColumns } from "./lag-columns";

const TOPIC_SORTERS = { ...LAG_SORTERS, topic: (row: { topic: string }) => row.topic };
const PARTITION_SORTERS = {
  ...TOPIC_SORTERS,
  partition: (row: GroupPartition) => row.partition,
  offsetLag: (row: GroupPartition) => bySize(row.offsetLag),
};

export function GroupTopics({ group }: { group: GroupDetail }) {
  const t = useTranslations();
  const lag = useLagColumns();
  return (
    <Card title={t("shell.topics")} className="overflow-hidden">
      <LocalTable
        name="topics"
        rows={group.topics}
        rowKey={(row) => row.topic}
        sorters={TOPIC_SORTERS}
        defaultSort="-lag"
        columns={[
          {
            header: t("topics.topic"),
            sort: "topic",
            grow: true,
            cell: (row) => <NameLink kind="topic" name={row.topic} />,
          },
          lag.status,
          {
            header: t("topics.messagesIn"),
            numeric: true,
            from: "wide",
            cell: (row) => <Amount value={row.messagesInPerSecond} unit="rate" />,
          },
          lag.consumed,
          lag.lagSeconds,
          lag.lag,
        ]}
      />
    </Card>
  );
}

function skipCell({ topic, partition, committed, lag }: GroupPartition) {
  return (
    committed !== null &&
    lag !== "0" && <SkipButton compact place={{ topic, partition, offset: committed }} />
  );
}

export function GroupPartitions({ group }: { group: GroupDetail }) {
  const t = useTranslations();
  const lag = useLagColumns();
  const members = new Map(group.members.map((member) => [member.memberId, member]));

  function memberCell({ memberId }: GroupPartition) {
    const member = members.get(memberId ?? "");
    return (
      <span title={memberId ?? undefined} className="block max-w-64 truncate">
        {member?.clientId} <span className="text-faint">{member?.host ?? "–"}</span>
      </span>
    );
  }

  function commitCell(row: GroupPartition) {
    if (row.committed === null && row.reason.code !== "unavailable")
      return <span className="text-faint">{t("groups.noCommit")}</span>;
    return (
      <NextRecordLink group={group.name} row={row}>
        <Amount value={row.committed} unit="offset" />
      </NextRecordLink>
    );
  }

  return (
    <Card title={t("topics.partitions")} className="overflow-hidden">
      {group.partitions.length === 0 ? (
        <EmptyState icon={Rows3} title={t("groups.noPartitions")}>
          {t("groups.noPartitionsHint")}
        </EmptyState>
      ) : (
        <LocalTable
          name="partitions"
          rows={group.partitions}
          rowKey={(row) => `${row.topic} ${row.partition}`}
          sorters={PARTITION_SORTERS}
          defaultSort={group.partitions.length > PAGE_SIZE ? "-lag" : "topic"}
          columns={[
            {
              header: t("topics.topic"),
              sort: "topic",
              grow: true,
              cell: (row) => <NameLink kind="topic" name={row.topic} />,
            },
            { header: t("topics.partition"), sort: "partition", numeric: true, cell: (row) => row.partition },
            lag.status,
            lag.lag,
            lag.lagSeconds,
            { header: t("groups.committed"), numeric: true, cell: commitCell },
            {
              header: t("topics.logEnd"),
              numeric: true,
              cell: (row) => <Amount value={row.logEnd} unit="offset" />,
            },
            {
              header: t("lag.offsetLag"),
              meaning: t("lag.offsetLagMeaning"),
              sort: "offsetLag",
              numeric: true,
              from: "wide",
              cell: (row) => <Amount value={row.offsetLag} unit="offset" />,
            },
            { header: t("groups.member"), from: "wide", cell: memberCell },
            { header: t("common.actions"), hideHeader: true, cell: skipCell },
          ]}
        />
      )}
    </Card>
  );
}
