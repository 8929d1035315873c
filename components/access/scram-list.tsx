"use client";

import { KeyRound, Trash2, UserRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import type { ScramUser } from "@/lib/contract/scram-users";
import { AccessPage } from "./access-page";
import { ACCESS_POLL_MS, nameListParams, scramUsersRead } from "./reads";
import { DeleteUserDialog, PasswordDialog } from "./scram-dialogs";

export function ScramList() {
  const t = useTranslations("scramUsers");
  const paths = usePaths();
  const [state, setState] = useQueryStates(nameListParams);
  const query = useLive(scramUsersRead(useClusterName(), state), ACCESS_POLL_MS);
  const [editing, setEditing] = useState<{ user?: ScramUser }>();
  const [deleting, setDeleting] = useState<string>();
  const obstacle = useObstacle("alterCluster", {}, "admin");
  return (
    <AccessPage add={{ label: t("add"), obstacle, onClick: () => setEditing({}) }}>
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        empty={
          <EmptyState icon={UserRound} title={t("none")}>
            {t("noneHint")}
          </EmptyState>
        }
        rowKey={({ name }) => name}
        columns={[
          {
            header: t("name"),
            sort: "name",
            grow: true,
            cell: ({ name }) => (
              <Link
                href={`${paths.acls}?principal=${encodeURIComponent(`User:${name}`)}`}
                className="link font-medium"
              >
                {name}
              </Link>
            ),
          },
          {
            header: t("mechanisms"),
            from: "medium",
            cell: ({ credentials }) => (
              <span className="flex gap-1">
                {credentials.map(({ mechanism, iterations }) => (
                  <Badge key={mechanism} title={t("iterations", { iterations })}>
                    {mechanism}
                  </Badge>
                ))}
              </span>
            ),
          },
          {
            header: t("actions"),
            hideHeader: true,
            cell: (user) => (
              <span className="flex">
                <Button
                  variant="ghost"
                  icon={KeyRound}
                  label={t("setPassword")}
                  disabledReason={obstacle}
                  onClick={() => setEditing({ user })}
                />
                <Button
                  variant="ghost"
                  icon={Trash2}
                  label={t("delete")}
                  disabledReason={obstacle}
                  onClick={() => setDeleting(user.name)}
                />
              </span>
            ),
          },
        ]}
      />
      {editing && <PasswordDialog user={editing.user} onClose={() => setEditing(undefined)} />}
      {deleting !== undefined && <DeleteUserDialog name={deleting} onClose={() => setDeleting(undefined)} />}
    </AccessPage>
  );
}
