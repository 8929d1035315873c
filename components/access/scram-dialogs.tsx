import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CheckboxGroup, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { MIN_PASSWORD_LENGTH } from "@/lib/contract/limits";
import type { ScramMechanismName, ScramUser } from "@/lib/contract/scram-users";

const MECHANISMS: ScramMechanismName[] = ["SCRAM-SHA-256", "SCRAM-SHA-512"];

/** Without a user, it adds one. */
export function PasswordDialog({ user, onClose }: { user: ScramUser | undefined; onClose: () => void }) {
  const t = useTranslations("scramUsers");
  const cluster = useClusterName();
  const [typed, setTyped] = useState("");
  const [password, setPassword] = useState("");
  const [mechanisms, setMechanisms] = useState(
    user?.credentials.map(({ mechanism }) => mechanism) ?? MECHANISMS,
  );
  const name = user?.name ?? typed.trim();
  const save = useAction(
    (api) =>
      api.scramUsers[user ? "setPassword" : "create"]({ cluster, scramUser: name, password, mechanisms }),
    { success: t(user ? "passwordSet" : "added", { name }), onDone: onClose },
  );
  return (
    <FormDialog
      title={t(user ? "setPassword" : "add")}
      description={t(user ? "setPasswordHint" : "addHint", { name })}
      submitLabel={t(user ? "setPassword" : "add")}
      action={save}
      ready={name !== "" && password.length >= MIN_PASSWORD_LENGTH && mechanisms.length > 0}
      onClose={onClose}
    >
      {!user && <TextField label={t("name")} value={typed} onChange={setTyped} />}
      <TextField
        label={t("password")}
        hint={t("passwordHint", { least: MIN_PASSWORD_LENGTH })}
        type="password"
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
      />
      <CheckboxGroup
        label={t("mechanisms")}
        values={mechanisms}
        options={MECHANISMS.map((value) => ({ value, label: value }))}
        onChange={setMechanisms}
      />
    </FormDialog>
  );
}

export function DeleteUserDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const t = useTranslations("scramUsers");
  const cluster = useClusterName();
  return (
    <ConfirmDialog
      title={t("delete")}
      description={t("deleteHint", { name })}
      run={(api) => api.scramUsers.delete({ cluster, scramUser: name })}
      success={t("deleted", { name })}
      confirmName={name}
      onClose={onClose}
    />
  );
}
