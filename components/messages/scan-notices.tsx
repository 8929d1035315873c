import { useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import type { ScanProgress } from "@/lib/contract/messages-fields";

const MAX_NAMED_PARTITIONS = 20;

/** Says what a read could not cover. */
export function ScanNotices({ scanned }: { scanned: ScanProgress }) {
  const t = useTranslations("messages.notices");
  const { missingPartitions: missing, unsettled, expired, undecided } = scanned;
  const named =
    missing.slice(0, MAX_NAMED_PARTITIONS).join(", ") + (missing.length > MAX_NAMED_PARTITIONS ? "…" : "");
  return (
    <>
      {missing.length > 0 && <Notice tone="warning">{t("missing", { count: missing.length, named })}</Notice>}
      {unsettled > 0 && <Notice tone="info">{t("unsettled", { count: unsettled })}</Notice>}
      {expired > 0 && <Notice tone="warning">{t("expired", { count: expired })}</Notice>}
      {undecided && <Notice tone="info">{t("undecided", undecided)}</Notice>}
    </>
  );
}
