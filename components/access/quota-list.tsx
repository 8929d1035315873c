"use client";

import { Gauge, Pencil, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Amount } from "@/components/ui/amount";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { formatExact } from "@/lib/contract/format";
import type { Quota } from "@/lib/contract/quotas";
import { QUOTA_KEYS, type QuotaKey } from "@/lib/contract/quotas-keys";
import { AccessPage } from "./access-page";
import { isByteRate, QuotaDialog, useEntityText } from "./quota-dialog";
import { ACCESS_POLL_MS, nameListParams, quotasRead } from "./reads";

function limitCell(key: QuotaKey, limit: number | undefined) {
  if (limit === undefined) return null;
  if (key === "request_percentage") return `${formatExact(limit)} %`;
  return <Amount value={limit} unit={isByteRate(key) ? "byteRate" : "rate"} />;
}

export function QuotaList() {
  const t = useTranslations("quotas");
  const entityText = useEntityText();
  const [state, setState] = useQueryStates(nameListParams);
  const query = useLive(quotasRead(useClusterName(), state), ACCESS_POLL_MS);
  const [editing, setEditing] = useState<{ quota?: Quota }>();
  const [removing, setRemoving] = useState<Quota>();
  const obstacle = useObstacle("alterBrokerConfigs");
  const inUse = QUOTA_KEYS.filter((key) => query.data?.items.some(({ limits }) => key in limits));
  return (
    <AccessPage add={{ label: t("add"), obstacle, onClick: () => setEditing({}) }}>
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        empty={
          <EmptyState icon={Gauge} title={t("none")}>
            {t("noneHint")}
          </EmptyState>
        }
        rowKey={({ user, clientId, ip }) => JSON.stringify({ user, clientId, ip })}
        columns={[
          {
            header: t("appliesTo"),
            sort: "name",
            grow: true,
            cell: (quota) => (
              <span title={entityText(quota)} className="font-medium">
                {entityText(quota)}
              </span>
            ),
          },
          ...inUse.map((key) => ({
            header: t(`limits.${key}`),
            meaning: t(`hints.${key}`),
            numeric: true,
            cell: ({ limits }: Quota) => limitCell(key, limits[key]),
          })),
          {
            header: t("actions"),
            hideHeader: true,
            cell: (quota) => (
              <span className="flex">
                <Button
                  variant="ghost"
                  icon={Pencil}
                  label={t("edit")}
                  disabledReason={obstacle}
                  onClick={() => setEditing({ quota })}
                />
                <Button
                  variant="ghost"
                  icon={Trash2}
                  label={t("remove")}
                  disabledReason={obstacle}
                  onClick={() => setRemoving(quota)}
                />
              </span>
            ),
          },
        ]}
      />
      {editing && <QuotaDialog quota={editing.quota} onClose={() => setEditing(undefined)} />}
      {removing && <RemoveDialog quota={removing} onClose={() => setRemoving(undefined)} />}
    </AccessPage>
  );
}

function RemoveDialog({ quota, onClose }: { quota: Quota; onClose: () => void }) {
  const t = useTranslations("quotas");
  const cluster = useClusterName();
  const { user, clientId, ip } = quota;
  return (
    <ConfirmDialog
      title={t("remove")}
      description={t("removeHint", { entity: useEntityText()(quota) })}
      run={(api) => api.quotas.update({ cluster, user, clientId, ip, remove: [...QUOTA_KEYS] })}
      success={t("removed")}
      onClose={onClose}
    />
  );
}
