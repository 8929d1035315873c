import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { useSecondsField } from "@/components/ui/use-number-field";
import { exactPattern } from "@/lib/contract/alert-types";
import type { Alert } from "@/lib/contract/alerts";
import { PatternField } from "./pattern-field";
import { rulesRead } from "./reads";
import { useRuleName } from "./use-rule-name";

const YEAR_SECONDS = 365 * 86_400;

/** Starts from an alert, when there is one to silence. */
export function SilenceDialog({ alert, onClose }: { alert?: Alert; onClose: () => void }) {
  const t = useTranslations("silences");
  const tRules = useTranslations("alertRules");
  const nameOf = useRuleName();
  const rules = useLive(rulesRead, false).data?.items ?? [];
  const [ruleId, setRuleId] = useState(alert?.ruleId ?? "");
  const [clusters, setClusters] = useState(alert ? exactPattern(alert.cluster) : "*");
  const [names, setNames] = useState(alert?.name ? exactPattern(alert.name) : "*");
  const [comment, setComment] = useState("");
  const { value: durationSeconds = 0, field } = useSecondsField([1, YEAR_SECONDS], 2 * 3600);
  const create = useAction(
    (api) => api.silences.create({ ruleId: ruleId || null, clusters, names, comment, durationSeconds }),
    { success: t("added"), onDone: onClose },
  );
  return (
    <FormDialog
      title={t("add")}
      description={t("hint")}
      submitLabel={t("submit")}
      action={create}
      ready={durationSeconds > 0}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        <TextField label={t("duration")} {...field} />
        <SelectField
          label={t("rule")}
          value={ruleId}
          options={[
            { value: "", label: t("everyRule") },
            ...rules.map(({ id, name }) => ({ value: id, label: nameOf(name) })),
          ]}
          onChange={setRuleId}
        />
        <PatternField label={t("names")} value={names} onChange={setNames} />
        <PatternField label={tRules("clusters")} value={clusters} onChange={setClusters} />
      </div>
      <TextField label={t("comment")} maxLength={500} onChange={setComment} />
    </FormDialog>
  );
}
