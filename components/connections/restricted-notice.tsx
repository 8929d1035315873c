import { useTranslations } from "next-intl";
import { useWorkspace } from "@/components/shell/workspace";
import { Notice } from "@/components/ui/notice";

/** Kafka leaves out in silence what a principal may not see, so a full cluster could pass for an empty one. */
export function RestrictedNotice() {
  const t = useTranslations("connections");
  const { cluster } = useWorkspace();
  return (
    <Notice tone="info" title={t("restricted")}>
      {t("restrictedHint")} {cluster?.embedded && t("restrictedEmbedded")}
    </Notice>
  );
}
