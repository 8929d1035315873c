import { ArrowRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { NameLink } from "@/components/shell/name-link";
import type { Column } from "@/components/table/table";
import type { Move } from "@/lib/contract/reassignments";

export const moveKey = ({ topic, partition }: Move) => `${topic} ${partition}`;

/** What a planned move and one under way both show. */
export function useMoveColumns(): Column<Move>[] {
  const t = useTranslations();
  return [
    { header: t("topics.topic"), grow: true, cell: ({ topic }) => <NameLink kind="topic" name={topic} /> },
    { header: t("reassignments.partition"), numeric: true, cell: ({ partition }) => partition },
    {
      header: t("brokers.replicas"),
      meaning: t("reassignments.replicasMeaning"),
      cell: ({ from, to }) => <Change before={from.join(", ")} after={to.join(", ")} />,
    },
  ];
}

export function Change({ before, after }: { before: string; after: string }) {
  if (before === after) return <span className="text-muted">{before}</span>;
  return (
    <span className="inline-flex items-center gap-1.5">
      <del className="text-muted no-underline">{before}</del>
      <ArrowRight className="size-3.5 text-faint" />
      <ins className="font-medium no-underline">{after}</ins>
    </span>
  );
}
