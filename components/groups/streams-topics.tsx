import { useTranslations } from "next-intl";
import { NameLink } from "@/components/shell/name-link";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import type { GroupDetail } from "@/lib/contract/groups";
import { LagAmount } from "./lag-columns";
import { StatusBadge } from "./status";

const ROLES = ["input", "repartition", "changelog"] as const;

/** A Kafka Streams application as one unit: its topics in the order that data passes through them. */
export function StreamsTopics({ group }: { group: GroupDetail }) {
  const t = useTranslations();
  const consumed = new Map(group.topics.map((topic) => [topic.topic, topic]));
  const topics = [...group.topics.filter(({ role }) => role === "input"), ...group.streamsTopics];

  function tile(topic: (typeof topics)[number]) {
    const lag = consumed.get(topic.topic);
    return (
      <li key={topic.topic} className="space-y-1.5 rounded-md border bg-subtle px-3 py-2">
        <NameLink kind="topic" name={topic.topic} />
        <div className="flex min-h-5.5 flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
          <span>{t("overview.partitions", { count: topic.partitionCount })}</span>
          <Amount value={topic.messagesInPerSecond} unit="rate" />
          {"sizeBytes" in topic && <Amount value={topic.sizeBytes} unit="bytes" />}
          {lag && (
            <>
              <span className="mr-auto">
                {t("lag.lag")} <LagAmount {...lag} />
              </span>
              <StatusBadge {...lag} />
            </>
          )}
        </div>
      </li>
    );
  }

  return (
    <Card title={t("groups.application")}>
      <div className="grid gap-4 px-4 pb-4 lg:grid-cols-3">
        {ROLES.map((role) => {
          const tiles = topics.filter((topic) => topic.role === role).map(tile);
          return (
            <div key={role} className="min-w-0">
              <h3 className="mb-2 font-medium text-muted text-xs">
                {t(`groups.roles.${role}`)}
                <span className="ml-2 font-normal text-faint">{t(`groups.roleHints.${role}`)}</span>
              </h3>
              <ul aria-label={t(`groups.roles.${role}`)} className="space-y-2">
                {tiles.length > 0 ? tiles : <li className="text-faint">{t("groups.noneInRole")}</li>}
              </ul>
            </div>
          );
        })}
      </div>
    </Card>
  );
}
