import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { MIN_PASSWORD_LENGTH } from "@/lib/contract/limits";

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const t = useTranslations("account");
  const [currentPassword, setCurrentPassword] = useState("");
  const [newPassword, setNewPassword] = useState("");
  const [repeated, setRepeated] = useState("");
  const change = useAction((api) => api.auth.changePassword({ currentPassword, newPassword }), {
    success: t("changed"),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={t("changePassword")}
      description={t("changeHint")}
      submitLabel={t("changePassword")}
      action={change}
      ready={newPassword.length >= MIN_PASSWORD_LENGTH && repeated === newPassword}
      onClose={onClose}
    >
      <TextField
        label={t("currentPassword")}
        type="password"
        autoComplete="current-password"
        onChange={setCurrentPassword}
      />
      <TextField
        label={t("newPassword")}
        hint={t("leastLength", { length: MIN_PASSWORD_LENGTH })}
        type="password"
        autoComplete="new-password"
        onChange={setNewPassword}
      />
      <TextField
        label={t("repeatPassword")}
        error={newPassword.startsWith(repeated) ? undefined : t("mismatch")}
        type="password"
        autoComplete="new-password"
        onChange={setRepeated}
      />
    </FormDialog>
  );
}
