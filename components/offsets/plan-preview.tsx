import { useTranslations } from "next-intl";
import { PreviewTable } from "@/components/table/preview-table";
import { PartitionName } from "@/components/topics/partition-name";
import { Amount } from "@/components/ui/amount";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import type { OffsetMove, OffsetPlan } from "@/lib/contract/offsets";

/** "Skips 30, replays 5", or with nothing to count an empty text. */
export function useEffectText(): (counts: Pick<OffsetMove, "skipped" | "replayed">) => string {
  const t = useTranslations("offsets.effects");
  return (counts) => {
    const [skipped, replayed] = [BigInt(counts.skipped ?? 0), BigInt(counts.replayed ?? 0)];
    if (skipped > 0n) return t(replayed > 0n ? "both" : "skips", { skipped, replayed });
    return replayed > 0n ? t("replays", { replayed }) : "";
  };
}

export function PlanPreview({ plan }: { plan: OffsetPlan }) {
  const t = useTranslations();
  const effectText = useEffectText();
  const formatTime = useTimeFormat("full");
  const changing = plan.partitions.filter(({ before, after }) => before !== after);
  const staying = plan.partitions.filter(({ before, after }) => before === after);
  const uncounted = changing.filter(({ skipped }) => skipped === null).length;

  const commitCell = (offset: string | null) =>
    offset === null ? (
      <span className="text-faint">{t("groups.noCommit")}</span>
    ) : (
      <Amount value={offset} unit="offset" />
    );

  function effectCell(move: OffsetMove) {
    const { before, after, logEnd } = move;
    if (before === after) return <span className="text-faint">{t("offsets.effects.none")}</span>;
    const left = after === null ? 0n : BigInt(logEnd) - BigInt(after);
    return (
      effectText(move) || (after !== null && t("offsets.effects.leaves", { left: left > 0n ? left : 0n }))
    );
  }

  return (
    <>
      <Notice
        tone={plan.skipped === "0" ? "info" : "warning"}
        title={t("offsets.summary", { skipped: BigInt(plan.skipped), replayed: BigInt(plan.replayed) })}
      >
        {t("offsets.changing", { count: changing.length, total: plan.partitions.length })}{" "}
        {plan.time !== null && t("offsets.fromTime", { time: formatTime(plan.time) })}{" "}
        {uncounted > 0 && t("offsets.uncounted", { count: uncounted })}
      </Notice>
      <PreviewTable
        rows={[...changing, ...staying]}
        rowKey={(move) => `${move.topic} ${move.partition}`}
        columns={[
          { header: t("topics.partition"), grow: true, cell: (move) => <PartitionName {...move} /> },
          { header: t("offsets.before"), numeric: true, cell: (move) => commitCell(move.before) },
          { header: t("offsets.after"), numeric: true, cell: (move) => commitCell(move.after) },
          {
            header: t("offsets.effect"),
            meaning: t("offsets.effectMeaning"),
            from: "medium",
            cell: effectCell,
          },
        ]}
      />
    </>
  );
}
