import { useTranslations } from "next-intl";
import { InflowStat } from "@/components/topics/inflow-stat";
import { Amount } from "@/components/ui/amount";
import { Stat, Stats } from "@/components/ui/stats";
import type { Overview } from "@/lib/contract/overview";

export function OverviewStats({ overview }: { overview: Overview }) {
  const t = useTranslations();
  const { brokers, brokersUp, topics, partitions, groups } = overview.counts;
  const brokersNote =
    brokersUp < brokers ? t("overview.someDown", { count: brokers - brokersUp }) : t("overview.allUp");
  return (
    <Stats>
      <InflowStat of={overview} />
      <Stat label={t("lag.consumed")} note={t("overview.byAllGroups")}>
        <Amount value={overview.consumedPerSecond} unit="rate" />
      </Stat>
      <Stat
        label={t("overview.totalLag")}
        meaning={t("lag.lagMeaning")}
        note={t("overview.inGroups", { count: groups })}
      >
        <Amount value={overview.lag} />
      </Stat>
      <Stat label={t("shell.topics")} note={t("overview.partitions", { count: partitions })}>
        <Amount value={topics} />
      </Stat>
      <Stat label={t("topics.size")} note={t("overview.allReplicas")}>
        <Amount value={overview.sizeBytes} unit="bytes" />
      </Stat>
      <Stat label={t("shell.brokers")} note={!overview.stale && brokersNote}>
        {brokersUp < brokers ? t("overview.brokersUp", { up: brokersUp, total: brokers }) : brokers}
      </Stat>
    </Stats>
  );
}
