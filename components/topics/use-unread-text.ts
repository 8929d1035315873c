import { useTranslations } from "next-intl";

const MOST_NAMED = 5;

/** Names the groups that would lose messages that they have not read. */
export function useUnreadText(): (groups: string[]) => string {
  const t = useTranslations("topics");
  return (groups) => {
    const more = Math.max(0, groups.length - MOST_NAMED);
    return groups.length > 0 ? t("unreadBy", { groups: groups.slice(0, MOST_NAMED).join(", "), more }) : "";
  };
}
