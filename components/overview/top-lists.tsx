import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Sparkline } from "@/components/charts/sparkline";
import { useLagColumns } from "@/components/groups/lag-columns";
import { NameLink } from "@/components/shell/name-link";
import { usePaths } from "@/components/shell/workspace";
import { Table } from "@/components/table/table";
import { useTopicColumns } from "@/components/topics/topic-columns";
import { Card, CardNote } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Overview } from "@/lib/contract/overview";

export function TopLists({ overview: { busiestTopics, laggingGroups } }: { overview: Overview }) {
  const t = useTranslations();
  const paths = usePaths();
  const topic = useTopicColumns();
  const lag = useLagColumns();
  return (
    <div className="grid gap-3 lg:grid-cols-2">
      <TopList
        title={t("overview.busiestTopics")}
        all={{ href: `${paths.topics}?sort=-messagesIn`, label: t("overview.allTopics") }}
        empty={busiestTopics.length === 0 && t("overview.noTraffic")}
      >
        <Table
          rows={busiestTopics}
          rowKey={(row) => row.name}
          columns={[topic.name, topic.size, topic.messagesIn, topic.trend]}
        />
      </TopList>
      <TopList
        title={t("overview.laggingGroups")}
        all={{ href: paths.groups, label: t("overview.allGroups") }}
        empty={laggingGroups.length === 0 && t("overview.noLag")}
      >
        <Table
          rows={laggingGroups}
          rowKey={(row) => row.name}
          columns={[
            {
              header: t("groups.group"),
              grow: true,
              cell: (row) => <NameLink kind="group" name={row.name} />,
            },
            lag.status,
            lag.lagSeconds,
            lag.lag,
            {
              header: t("topics.trend"),
              from: "medium",
              cell: (row) => <Sparkline metric="lag" values={row.trend} />,
            },
          ]}
        />
      </TopList>
    </div>
  );
}

interface TopListProps {
  title: string;
  all: { href: string; label: string };
  empty: string | false;
  children: ReactNode;
}

function TopList({ title, all, empty, children }: TopListProps) {
  const link = (
    <Link href={all.href} className="link text-muted text-xs">
      {all.label}
    </Link>
  );
  return (
    <Card title={title} actions={link} className="overflow-hidden">
      {empty ? <CardNote>{empty}</CardNote> : children}
    </Card>
  );
}
