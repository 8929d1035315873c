import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { fullGrant, type Grant, SCOPES } from "@/lib/contract/access";
import { ROLES } from "@/lib/contract/roles";

export const LEAST_GRANT = fullGrant("viewer", false);

export function GrantsEditor({ grants, onChange }: { grants: Grant[]; onChange: (grants: Grant[]) => void }) {
  const t = useTranslations();
  const roles = ROLES.map((value) => ({ value, label: t(`account.roles.${value}`) }));
  return (
    <>
      {grants.map((grant, index) => {
        const change = (part: Partial<Grant>) => onChange(grants.with(index, { ...grant, ...part }));
        const number = index + 1;
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: every field is controlled, so a row has no state to lose
            key={index}
            aria-label={t("users.grants.nth", { number })}
            className="flex min-w-0 flex-col gap-3 rounded-lg border bg-subtle p-3"
          >
            <div className="grid gap-3 sm:grid-cols-4">
              <SelectField
                label={t("users.grants.role")}
                value={grant.role}
                options={roles}
                onChange={(role) => change({ role })}
              />
              {SCOPES.map((scope) => (
                <TextField
                  key={scope}
                  required
                  label={t(`users.grants.${scope}`)}
                  className="font-mono text-xs"
                  value={grant[scope]}
                  onChange={(patterns) => change({ [scope]: patterns })}
                />
              ))}
            </div>
            <div className="flex min-h-8 items-center justify-between gap-3">
              <Checkbox
                label={t("users.grants.content")}
                checked={grant.content}
                onChange={(content) => change({ content })}
              />
              {grants.length > 1 && (
                <Button
                  variant="ghost"
                  icon={Trash2}
                  label={t("users.grants.remove", { number })}
                  onClick={() => onChange(grants.toSpliced(index, 1))}
                />
              )}
            </div>
          </fieldset>
        );
      })}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-48 flex-1 text-faint text-xs leading-5">
          {t.rich("users.grants.hint", RICH_TAGS)}
        </p>
        <Button icon={Plus} onClick={() => onChange([...grants, LEAST_GRANT])}>
          {t("users.grants.add")}
        </Button>
      </div>
    </>
  );
}
