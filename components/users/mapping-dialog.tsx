import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Directory, Mapping } from "@/lib/contract/users";
import { GrantsEditor, LEAST_GRANT } from "./grants-editor";

interface MappingDialogProps {
  mapping: Mapping | undefined;
  directories: Directory[];
  onClose: () => void;
}

export function MappingDialog({ mapping, directories, onClose }: MappingDialogProps) {
  const t = useTranslations();
  const sources = mapping ? [mapping.source] : directories;
  const [source, setSource] = useState(sources[0] ?? "oidc");
  const [name, setName] = useState(mapping?.name ?? "");
  const [grants, setGrants] = useState(mapping?.grants ?? [LEAST_GRANT]);
  const save = useAction((api) => api.users.setMapping({ source, mapping: name, grants }), {
    success: t("users.mappings.saved"),
    onDone: onClose,
  });
  return (
    <FormDialog
      wide
      title={mapping ? t("users.mappings.edit", { name }) : t("users.mappings.add")}
      description={t("users.mappings.dialogHint")}
      submitLabel={t("common.save")}
      action={save}
      ready={name.trim() !== ""}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
        <SelectField
          label={t("users.mappings.directory")}
          value={source}
          options={sources.map((value) => ({ value, label: t(`users.sources.${value}`) }))}
          onChange={setSource}
        />
        <TextField
          label={t("users.mappings.group")}
          hint={t(`users.mappings.names.${source}`)}
          disabled={mapping !== undefined}
          value={name}
          onChange={setName}
        />
      </div>
      <GrantsEditor grants={grants} onChange={setGrants} />
    </FormDialog>
  );
}
