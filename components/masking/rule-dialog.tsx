import { useTranslations } from "next-intl";
import { useState } from "react";
import { PatternField } from "@/components/alerts/pattern-field";
import { useAction } from "@/components/data/use-action";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { MaskDefinition, MaskingRule } from "@/lib/contract/masking";
import { MASKED_PARTS } from "@/lib/contract/messages-formats";

const BLANK: MaskDefinition = { clusters: "*", topics: "", part: "value", fields: "" };

export function RuleDialog({ rule, onClose }: { rule: MaskingRule | undefined; onClose: () => void }) {
  const t = useTranslations("masking");
  const tCommon = useTranslations("common");
  const [draft, setDraft] = useState(rule ? { ...rule, clusters: rule.clusters || "*" } : BLANK);
  const edit = (change: Partial<MaskDefinition>) => setDraft({ ...draft, ...change });
  const save = useAction(
    (api) => (rule ? api.masking.update({ ...draft, id: rule.id }) : api.masking.create(draft)),
    {
      success: t("saved"),
      onDone: onClose,
    },
  );
  const names = draft.part === "headers" ? "headers" : "fields";
  return (
    <FormDialog
      wide
      title={rule ? t("edit", { name: rule.topics }) : t("add")}
      description={t("hint")}
      submitLabel={tCommon("save")}
      action={save}
      ready={draft.topics.trim() !== ""}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <PatternField label={t("topics")} value={draft.topics} onChange={(topics) => edit({ topics })} />
        <PatternField
          label={t("clusters")}
          value={draft.clusters}
          onChange={(clusters) => edit({ clusters })}
        />
      </div>
      <SelectField
        label={t("part")}
        value={draft.part}
        options={MASKED_PARTS.map((value) => ({ value, label: t(`parts.${value}`) }))}
        onChange={(part) => edit({ part })}
      />
      <TextField
        label={t(`names.${names}`)}
        hint={t(`nameHints.${names}`)}
        className="font-mono text-xs"
        value={draft.fields}
        onChange={(fields) => edit({ fields })}
      />
    </FormDialog>
  );
}
