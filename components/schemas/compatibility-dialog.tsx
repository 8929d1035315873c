import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { COMPATIBILITY_LEVELS, type CompatibilityLevel } from "@/lib/contract/schema-types";

interface CompatibilityDialogProps {
  /** Without one, the registry's default is changed. */
  subject?: string;
  /** Empty for a subject that follows the default. */
  level: CompatibilityLevel | "";
  onClose: () => void;
}

export function CompatibilityDialog({ subject, level: saved, onClose }: CompatibilityDialogProps) {
  const t = useTranslations("schemas.compatibility");
  const tCommon = useTranslations("common");
  const cluster = useClusterName();
  const [level, setLevel] = useState(saved);
  const save = useAction(
    ({ schemas }) =>
      subject === undefined
        ? schemas.setDefaultCompatibility({ cluster, level: level as CompatibilityLevel })
        : schemas.setCompatibility({ cluster, subject, level: level || null }),
    { success: t("saved"), onDone: onClose },
  );
  const options = COMPATIBILITY_LEVELS.map((value) => ({ value, label: t(`levels.${value}`) }));
  return (
    <FormDialog
      title={t(subject ? "action" : "defaultAction")}
      description={subject ? t("hint", { subject }) : t("defaultHint")}
      submitLabel={tCommon("save")}
      action={save}
      ready={level !== saved}
      onClose={onClose}
    >
      <SelectField<typeof level>
        label={t("title")}
        hint={level ? t(`meanings.${level}`) : undefined}
        value={level}
        options={subject ? [{ value: "", label: t("inherited") }, ...options] : options}
        onChange={setLevel}
      />
    </FormDialog>
  );
}
