"use client";

import { Ban, Pencil, Plus, Trash2, UserCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { SettingsPage } from "@/components/shell/settings-page";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import type { User } from "@/lib/contract/users";
import { ConfirmButton } from "./confirm-button";
import { GrantSummary } from "./grant-summary";
import { MappingCard } from "./mapping-card";
import { POLL_MS, userListParams, usersRead } from "./reads";
import { UserDialog } from "./user-dialog";

export function UsersPage() {
  const t = useTranslations();
  const [state, setState] = useQueryStates(userListParams);
  const query = useLive(usersRead(state), POLL_MS);
  const denial = useDenial({ role: "admin" });
  const [adding, setAdding] = useState(false);
  useCommand("add", denial, () => setAdding(true));
  const add = (
    <Button variant="primary" icon={Plus} disabledReason={denial} onClick={() => setAdding(true)}>
      {t("users.add")}
    </Button>
  );
  return (
    <SettingsPage actions={add}>
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("users.search")}
        countLabel={(count) => t("users.count", { count })}
        empty={null}
        rowKey={({ name }) => name}
        columns={[
          {
            header: t("users.name"),
            sort: "name",
            cell: ({ name, disabled }) => (
              <span className="flex items-center gap-2 font-medium">
                {name}
                {disabled && <Badge icon={Ban}>{t("users.disabled")}</Badge>}
              </span>
            ),
          },
          {
            header: t("users.source"),
            from: "medium",
            cell: ({ source, memberships }) => (
              <span title={memberships.join("\n")}>{t(`users.sources.${source}`)}</span>
            ),
          },
          {
            header: t("users.access"),
            grow: true,
            from: "medium",
            cell: ({ grants }) => <GrantSummary grants={grants} />,
          },
          {
            header: t("users.signedIn"),
            sort: "signedInAt",
            from: "wide",
            cell: ({ signedInAt }) => (signedInAt ? <Time value={signedInAt} style="dayMinute" /> : "–"),
          },
          { header: t("common.actions"), hideHeader: true, cell: (user) => <UserActions user={user} /> },
        ]}
      />
      {!denial && <MappingCard />}
      {adding && <UserDialog onClose={() => setAdding(false)} />}
    </SettingsPage>
  );
}

function UserActions({ user }: { user: User }) {
  const t = useTranslations();
  const [editing, setEditing] = useState(false);
  const { name, source, disabled } = user;
  const toggle = disabled ? "enable" : "disable";
  return (
    <span className="-mr-2 flex justify-end">
      <Button
        variant="ghost"
        icon={Pencil}
        label={t("users.edit", { name })}
        disabledReason={source === "local" ? undefined : t("errors.USER_IS_EXTERNAL", { user: name })}
        onClick={() => setEditing(true)}
      />
      <ConfirmButton
        icon={disabled ? UserCheck : Ban}
        danger={!disabled}
        label={t(`users.${toggle}.title`, { name })}
        description={t(`users.${toggle}.hint`)}
        submitLabel={t(`users.${toggle}.submit`)}
        success={t(`users.${toggle}.done`)}
        run={(api) => api.users.update({ user: name, disabled: !disabled })}
      />
      <ConfirmButton
        icon={Trash2}
        label={t("users.delete.title", { name })}
        description={t(source === "local" ? "users.delete.hint" : "users.delete.externalHint")}
        submitLabel={t("users.delete.submit")}
        success={t("users.delete.done")}
        run={(api) => api.users.delete({ user: name })}
      />
      {editing && <UserDialog user={user} onClose={() => setEditing(false)} />}
    </span>
  );
}
