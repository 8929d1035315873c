import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { GroupRow } from "@/lib/contract/groups";

/** Marks the groups that are something other than ordinary consumers. */
export function KindBadge({ type, isStreamsApplication }: Pick<GroupRow, "type" | "isStreamsApplication">) {
  const t = useTranslations("groups");
  if (isStreamsApplication) return <Badge>{t("streams")}</Badge>;
  return type === "classic" || type === "consumer" ? null : <Badge>{t(`types.${type}`)}</Badge>;
}

/** Some groups use membership only to share out work, and so have no lag to show. */
export const readsTopics = ({ type }: Pick<GroupRow, "type">) => type !== "connect" && type !== "other";
