import { FileSearch } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAccess } from "@/components/account/use-access";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { buttonStyle } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { GroupDetail, GroupPartition } from "@/lib/contract/groups";

const MAX_STUCK_LINKS = 3;

/** The address of the record that a group reads next. Undefined without one, or without the right to see it. */
function useNextRecordPath(group: string) {
  const [cluster, paths, access] = [useClusterName(), usePaths(), useAccess()];
  return ({ topic, partition, committed, lag }: GroupPartition) =>
    committed !== null && lag !== null && lag !== "0" && access.allows({ cluster, topic, content: true })
      ? `${paths.message(topic, partition, committed)}?${new URLSearchParams({ group })}`
      : undefined;
}

export function NextRecordLink({
  group,
  row,
  children,
}: {
  group: string;
  row: GroupPartition;
  children: ReactNode;
}) {
  const t = useTranslations("messages");
  const path = useNextRecordPath(group)(row);
  if (!path) return children;
  return (
    <Link href={path} title={t("openNext")} className="link">
      {children}
    </Link>
  );
}

/** One click from a stalled group to what it is stuck on. */
export function StuckRecordLinks({ group }: { group: GroupDetail }) {
  const t = useTranslations("messages");
  const pathOf = useNextRecordPath(group.name);
  const stuck = group.partitions.filter((row) => row.status === "stalled" && pathOf(row));
  if (stuck.length === 0) return null;
  return (
    <div className="mt-3 flex flex-wrap gap-2">
      {stuck.slice(0, MAX_STUCK_LINKS).map((row) => (
        <Link key={pathOf(row)} href={pathOf(row) as string} className={`${buttonStyle()} max-w-full`}>
          <FileSearch />
          <span className="truncate">
            {stuck.length === 1
              ? t("openStuck")
              : t("openStuckOn", { topic: row.topic, partition: String(row.partition) })}
          </span>
        </Link>
      ))}
    </div>
  );
}
