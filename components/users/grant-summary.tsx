import { Eye } from "lucide-react";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { EVERYTHING, type Grant, SCOPES } from "@/lib/contract/access";

/** A line for each grant. */
export function GrantSummary({ grants }: { grants: Grant[] }) {
  const t = useTranslations();
  if (grants.length === 0) return <span className="text-faint">{t("users.grants.none")}</span>;
  const lines = new Map(grants.map((grant) => [JSON.stringify(grant), grant]));
  return (
    <ul className="space-y-1 py-1.5">
      {[...lines].map(([key, grant]) => {
        const limits = SCOPES.filter((scope) => grant[scope] !== EVERYTHING).map((scope) =>
          t(`users.grants.on.${scope}`, { patterns: grant[scope] }),
        );
        const scope = limits.join(" · ") || t("users.grants.everything");
        return (
          <li key={key} className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5">
            <Badge>{t(`account.roles.${grant.role}`)}</Badge>
            {grant.content && (
              <Badge tone="info" icon={Eye}>
                {t("users.grants.contentBadge")}
              </Badge>
            )}
            <span title={scope} className="truncate text-muted">
              {scope}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
