"use client";

import { Shuffle } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { BrokersPage } from "@/components/brokers/brokers-page";
import { useObstacle } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useCommand } from "@/components/palette/use-command";
import { useClusterName } from "@/components/shell/workspace";
import { pageParam } from "@/components/table/list-params";
import { Pager } from "@/components/table/pager";
import { Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stats";
import { Time } from "@/components/ui/time";
import { formatBytes } from "@/lib/contract/format";
import type { OngoingRow, Progress } from "@/lib/contract/reassignments";
import { moveKey, useMoveColumns } from "./move-columns";
import { PlanDialog } from "./plan-dialog";
import { progressRead } from "./reads";

export function ReassignmentsPage() {
  const t = useTranslations("reassignments");
  const [page, setPage] = useQueryState("page", pageParam);
  const query = useLive(progressRead(useClusterName(), page));
  const obstacle = useObstacle("alterCluster");
  const columns = useMoveColumns();
  const [dialog, setDialog] = useState<"plan" | "cancel">();
  useCommand("add", obstacle, () => setDialog("plan"));
  const close = () => setDialog(undefined);
  const cancelButton = (
    <Button disabledReason={obstacle} onClick={() => setDialog("cancel")}>
      {t("cancel")}
    </Button>
  );
  const planButton = (
    <Button variant="primary" onClick={() => setDialog("plan")}>
      {t("plan")}
    </Button>
  );
  return (
    <BrokersPage>
      <Loaded query={query}>
        {(progress) => (
          <>
            {progress.incomplete && <Notice tone="warning">{t("incomplete")}</Notice>}
            {progress.stillThrottled.length > 0 && (
              <Notice tone="info">
                {t("stillThrottled", {
                  count: progress.stillThrottled.length,
                  ids: progress.stillThrottled.join(", "),
                })}
              </Notice>
            )}
            {progress.total === 0 ? (
              <Card>
                <EmptyState icon={Shuffle} title={t("none")} action={planButton}>
                  {t("noneHint")}
                </EmptyState>
              </Card>
            ) : (
              <>
                <RunStats {...progress} />
                <Card title={t("underWay")} actions={cancelButton} className="overflow-hidden">
                  <Table<OngoingRow>
                    rows={progress.items}
                    rowKey={moveKey}
                    columns={[...columns, { header: t("copied"), cell: (row) => <Copied {...row} /> }]}
                  />
                  <Pager page={page} total={progress.total} onPage={setPage} />
                </Card>
              </>
            )}
          </>
        )}
      </Loaded>
      {dialog === "plan" && <PlanDialog onClose={close} />}
      {dialog === "cancel" && <CancelDialog onClose={close} />}
    </BrokersPage>
  );
}

function RunStats({ total, remainingBytes, run }: Progress) {
  const t = useTranslations("reassignments");
  const throttle = run?.throttleBytesPerSecond;
  return (
    <Stats>
      <Stat label={t("partitionsLeft")} note={run && t("outOf", { all: run.partitions })}>
        <Amount value={total} />
      </Stat>
      <Stat label={t("bytesLeft")} note={run && t("planned", { size: formatBytes(run.bytes) })}>
        <Amount value={remainingBytes} unit="bytes" />
      </Stat>
      <Stat label={t("throttle")} note={throttle ? t("perBroker") : undefined}>
        {throttle === null ? t("unthrottled") : <Amount value={throttle} unit="byteRate" />}
      </Stat>
      <Stat label={t("startedAt")}>
        {run ? <Time value={run.startedAt} style="dayMinute" /> : t("elsewhere")}
      </Stat>
    </Stats>
  );
}

function Copied({ copiedBytes, bytes }: OngoingRow) {
  const t = useTranslations("reassignments");
  if (copiedBytes === null || bytes === null) return <Amount value={null} />;
  return (
    <Meter share={Number(copiedBytes) / Number(bytes) || 0}>
      {t("copiedOf", { copied: formatBytes(copiedBytes), size: formatBytes(bytes) })}
    </Meter>
  );
}

function CancelDialog({ onClose }: { onClose: () => void }) {
  const t = useTranslations("reassignments");
  const cluster = useClusterName();
  const cancel = useAction((api) => api.reassignments.cancel({ cluster }), {
    success: t("cancelled"),
    onDone: onClose,
  });
  return (
    <FormDialog
      danger
      title={t("cancel")}
      description={t("cancelHint")}
      submitLabel={t("cancel")}
      action={cancel}
      onClose={onClose}
    />
  );
}
