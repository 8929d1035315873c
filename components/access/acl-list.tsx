"use client";

import { KeyRound, ShieldOff, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { parseAsString, useQueryState, useQueryStates } from "nuqs";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import type { AclRule } from "@/lib/contract/acls";
import { AccessPage } from "./access-page";
import { GrantTable, Operations, ResourceText, resourceKey } from "./acl-parts";
import { PrincipalRights } from "./principal-rights";
import { ACCESS_POLL_MS, aclListParams, aclsRead } from "./reads";

const AclDialog = dynamic(() => import("./acl-dialog"), { ssr: false });

export function AclList() {
  const t = useTranslations("acls");
  const [state, setState] = useQueryStates(aclListParams);
  const [principal, setPrincipal] = useQueryState("principal", parseAsString.withDefault(""));
  const query = useLive(aclsRead(useClusterName(), state), ACCESS_POLL_MS);
  const [open, setOpen] = useState<AclRule | "new">();
  const close = () => setOpen(undefined);
  const isOff = query.data?.enabled === false;
  const obstacle = useObstacle("alterCluster", {}, "admin") ?? (isOff ? t("off") : undefined);
  return (
    <AccessPage add={{ label: t("add"), obstacle, onClick: () => setOpen("new") }}>
      {query.data?.enabled && <PrincipalRights principal={principal} onChange={setPrincipal} />}
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        empty={
          <EmptyState icon={isOff ? ShieldOff : KeyRound} title={t(isOff ? "off" : "none")}>
            {t(isOff ? "offHint" : "noneHint")}
          </EmptyState>
        }
        rowKey={(rule) => JSON.stringify([rule.principal, rule.host, rule.permission, resourceKey(rule)])}
        columns={[
          {
            header: t("principal"),
            sort: "principal",
            cell: (rule) => (
              <button
                type="button"
                title={t("rightsOf", { principal: rule.principal })}
                className="link block max-w-64 truncate font-medium"
                onClick={() => setPrincipal(rule.principal, { scroll: true })}
              >
                {rule.principal}
              </button>
            ),
          },
          {
            header: t("permission"),
            cell: ({ permission }) => (
              <Badge tone={permission === "Deny" ? "critical" : "good"}>
                {t(`permissions.${permission}`)}
              </Badge>
            ),
          },
          { header: t("resource"), sort: "resource", grow: true, cell: (rule) => <ResourceText {...rule} /> },
          { header: t("operations"), cell: (rule) => <Operations names={rule.operations} /> },
          { header: t("host"), cell: ({ host }) => (host === "*" ? t("anyHost") : host) },
          {
            header: t("remove.action"),
            hideHeader: true,
            cell: (rule) => (
              <Button
                variant="ghost"
                icon={Trash2}
                label={t("remove.action")}
                disabledReason={obstacle}
                onClick={() => setOpen(rule)}
              />
            ),
          },
        ]}
      />
      {open === "new" ? <AclDialog onClose={close} /> : open && <RemoveDialog rule={open} onClose={close} />}
    </AccessPage>
  );
}

function RemoveDialog({ rule, onClose }: { rule: AclRule; onClose: () => void }) {
  const t = useTranslations("acls.remove");
  const cluster = useClusterName();
  return (
    <ConfirmDialog
      wide
      title={t("action")}
      description={t(rule.permission, { principal: rule.principal })}
      run={(api) => api.acls.delete({ cluster, rules: [rule] })}
      success={t("done")}
      onClose={onClose}
    >
      <GrantTable grants={[rule]} denied={rule.permission === "Deny"} />
    </ConfirmDialog>
  );
}
