import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Segmented } from "@/components/ui/segmented";
import { ACL_PRESETS, asPrincipal } from "@/lib/contract/acls-rules";
import { GrantTable } from "./acl-parts";
import { useCustomForm, usePresetForm } from "./use-acl-forms";

const KINDS = [...ACL_PRESETS, "custom"] as const;

export default function AclDialog({ onClose }: { onClose: () => void }) {
  const t = useTranslations("acls");
  const cluster = useClusterName();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("producer");
  const [typed, setTyped] = useState("");
  const [host, setHost] = useState("");
  const forms = { preset: usePresetForm(kind === "custom" ? "producer" : kind), custom: useCustomForm() };
  const { fields, grants, permission } = kind === "custom" ? forms.custom : forms.preset;
  const principal = asPrincipal(typed) ?? "";
  const rules = grants.map((grant) => ({ principal, host: host.trim() || "*", permission, ...grant }));
  const create = useAction((api) => api.acls.create({ cluster, rules }), {
    success: t("added"),
    onDone: onClose,
  });
  return (
    <FormDialog
      wide
      title={t("add")}
      description={t("addHint")}
      submitLabel={t("add")}
      action={create}
      ready={principal !== "" && rules.length > 0}
      onClose={onClose}
    >
      <Segmented
        label={t("preset")}
        value={kind}
        options={KINDS.map((value) => ({ value, label: t(`presets.${value}`) }))}
        onChange={setKind}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label={t("principal")}
          placeholder="User:alice"
          hint={principal || t("fields.principalHint")}
          value={typed}
          onChange={setTyped}
        />
        <TextField
          label={t("host")}
          placeholder={t("anyHost")}
          hint={t("fields.hostHint")}
          value={host}
          onChange={setHost}
        />
        {fields}
      </div>
      {grants.length > 0 && <GrantTable grants={grants} denied={permission === "Deny"} />}
    </FormDialog>
  );
}
