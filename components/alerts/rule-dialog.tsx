import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { Checkbox, CheckboxGroup, SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { useSecondsField } from "@/components/ui/use-number-field";
import type { Rule, RuleDefinition } from "@/lib/contract/alert-rules";
import { SEVERITIES } from "@/lib/contract/alert-types";
import { channelsRead } from "./reads";
import { RulePreview } from "./rule-preview";
import { useCondition, WEEK_SECONDS } from "./use-condition";

export function RuleDialog({ rule, onClose }: { rule: Rule | undefined; onClose: () => void }) {
  const t = useTranslations();
  const known = useLive(channelsRead, false).data?.items.filter(({ type }) => type !== "heartbeat") ?? [];
  const [name, setName] = useState(rule?.name ?? "");
  const [severity, setSeverity] = useState(rule?.severity ?? "warning");
  const [channels, setChannels] = useState(rule?.channels ?? null);
  const [enabled, setEnabled] = useState(rule?.enabled ?? true);
  const repeat = useSecondsField([60, WEEK_SECONDS], rule ? rule.repeatSeconds : 4 * 3600);
  const { condition, fields } = useCondition(rule);

  const save = useAction(
    (api, definition: RuleDefinition) =>
      rule ? api.alertRules.update({ ...definition, rule: rule.id }) : api.alertRules.create(definition),
    { success: t("alertRules.saved"), onDone: onClose },
  );
  const rest = { name, severity, channels, enabled, repeatSeconds: repeat.value ?? null };

  return (
    <FormDialog
      wide
      title={rule ? t("alertRules.edit", { name: rule.name }) : t("alertRules.add")}
      description={t("alertRules.hint")}
      submitLabel={t("common.save")}
      action={{ ...save, mutate: () => condition && save.mutate({ ...condition, ...rest }) }}
      ready={Boolean(condition && name.trim() && !repeat.field.error)}
      onClose={onClose}
    >
      <TextField label={t("alertRules.name")} value={name} maxLength={100} onChange={setName} />
      {fields}
      <RulePreview condition={condition} />
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label={t("alertRules.severity")}
          value={severity}
          options={SEVERITIES.map((value) => ({ value, label: t(`alerts.severities.${value}`) }))}
          onChange={setSeverity}
        />
        <TextField label={t("alertRules.repeat")} hint={t("alertRules.repeatHint")} {...repeat.field} />
      </div>
      <Checkbox
        label={t("alertRules.everyChannel")}
        checked={channels === null}
        onChange={(every) => setChannels(every ? null : [])}
      />
      {channels && known.length > 0 && (
        <CheckboxGroup
          label={t("alertRules.channels")}
          values={channels}
          options={known.map(({ id, name: label }) => ({ value: id, label }))}
          onChange={setChannels}
        />
      )}
      <Checkbox label={t("alertRules.enabled")} checked={enabled} onChange={setEnabled} />
    </FormDialog>
  );
}
