import { History } from "lucide-react";
import { useTranslations } from "next-intl";
import { ErrorNotice } from "@/components/data/error-state";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { Time } from "@/components/ui/time";
import { useFormats } from "@/components/ui/use-formats";
import type { Condition } from "@/lib/contract/alert-rules";
import { hasHistory, RULE_TYPES } from "@/lib/contract/alert-types";

/** What the condition would have fired on the stored history. The answer goes as soon as a field changes. */
export function RulePreview({ condition }: { condition: Condition | undefined }) {
  const t = useTranslations("alertRules");
  const formats = useFormats();
  const tAlerts = useTranslations("alerts");
  const run = useAction((api, asked: Condition) => api.alertRules.preview(asked));
  const preview = JSON.stringify(run.variables) === JSON.stringify(condition) ? run.data : undefined;
  if (condition && !hasHistory(RULE_TYPES[condition.type].kind)) return null;
  return (
    <div className="space-y-2 rounded-lg border bg-subtle p-2 pl-3">
      <div className="flex items-center gap-3">
        <p role="status" className="flex-1 text-muted">
          {preview
            ? t("previewResult", {
                total: preview.total,
                matching: preview.matching,
                hours: Math.round((preview.to - preview.from) / 3_600_000),
              })
            : t("previewHint")}{" "}
          {preview && preview.examined < preview.matching && t("previewCut", { examined: preview.examined })}
        </p>
        <Button
          icon={History}
          disabled={!condition}
          busy={run.isPending}
          onClick={() => condition && run.mutate(condition)}
        >
          {t("preview")}
        </Button>
      </div>
      <ErrorNotice error={run.error} />
      {preview && preview.items.length > 0 && (
        <ul ref={focusableWhenOverflowing} className="max-h-36 overflow-y-auto pr-1 text-xs">
          {preview.items.map(({ cluster, name, firedAt, resolvedAt }) => (
            <li key={`${cluster} ${name} ${firedAt}`} className="flex gap-3 border-t py-1.5 text-muted">
              <span className="min-w-0 flex-1 truncate">
                <b className="font-medium text-ink">{name}</b> {cluster}
              </span>
              <Time value={firedAt} style="dayMinute" />
              <span className="w-24 text-right">
                {resolvedAt === null
                  ? t("stillFiring")
                  : tAlerts("lasted", { duration: formats.duration(resolvedAt - firedAt) })}
              </span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
