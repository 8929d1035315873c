import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { MIN_PASSWORD_LENGTH, USER_NAME } from "@/lib/contract/limits";
import type { User } from "@/lib/contract/users";
import { GrantsEditor, LEAST_GRANT } from "./grants-editor";

/** Adds a user, or edits the one that is given. */
export function UserDialog({ user, onClose }: { user?: User; onClose: () => void }) {
  const t = useTranslations();
  const [name, setName] = useState(user?.name ?? "");
  const [password, setPassword] = useState("");
  const [grants, setGrants] = useState(user?.grants ?? [LEAST_GRANT]);
  const save = useAction(
    (api) =>
      user
        ? api.users.update({ user: name, grants, password: password || undefined })
        : api.users.create({ user: name, grants, password }),
    { success: t("users.saved"), onDone: onClose },
  );
  const nameIsGood = USER_NAME.test(name.trim());
  return (
    <FormDialog
      wide
      title={user ? t("users.edit", { name }) : t("users.add")}
      description={t("users.dialogHint")}
      submitLabel={t("common.save")}
      action={save}
      ready={nameIsGood && (password.length >= MIN_PASSWORD_LENGTH || (user && password === ""))}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label={t("account.username")}
          autoCapitalize="none"
          disabled={user !== undefined}
          error={name && !nameIsGood ? t("users.badName") : undefined}
          value={name}
          onChange={setName}
        />
        <TextField
          label={t(user ? "account.newPassword" : "account.password")}
          hint={t(user ? "users.keepPassword" : "account.leastLength", { length: MIN_PASSWORD_LENGTH })}
          type="password"
          autoComplete="new-password"
          onChange={setPassword}
        />
      </div>
      <GrantsEditor grants={grants} onChange={setGrants} />
    </FormDialog>
  );
}
