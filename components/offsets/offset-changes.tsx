import { Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { Table } from "@/components/table/table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { describeError } from "@/lib/contract/errors";
import type { GroupDetail } from "@/lib/contract/groups";
import type { OffsetPlan } from "@/lib/contract/offsets";
import { useResetObstacle } from "./offset-actions";
import { PlanPreview, useEffectText } from "./plan-preview";

const POLL_MS = 30_000;

/** What Osprey did to a group's offsets, each with its undo. Absent until there is something. */
export function OffsetChanges({ group }: { group: GroupDetail }) {
  const t = useTranslations("offsets");
  const toast = useToast();
  const effectText = useEffectText();
  const about = { cluster: useClusterName(), group: group.name };
  const changes = useLive(read("offsets", "history", about), POLL_MS).data?.items ?? [];
  const obstacle = useResetObstacle(group);
  // One click is enough, unless the group has read on since: then it gives a preview to confirm.
  const undo = useAction(
    (api, id: number) =>
      api.offsets.undo({ ...about, id }).then(
        () => void toast(t("undo.done")),
        async (error) => {
          if (describeError(error).code !== "OFFSETS_MOVED") throw error;
          return { id, plan: await api.offsets.undo({ ...about, id, dryRun: true }) };
        },
      ),
    { toastErrors: true },
  );
  if (changes.length === 0) return null;
  return (
    <Card title={t("changes")} className="overflow-hidden">
      <Table
        rows={changes}
        rowKey={({ id }) => id}
        columns={[
          { header: t("when"), cell: ({ time }) => <Time value={time} /> },
          { header: t("change"), cell: ({ kind }) => t(`kinds.${kind}`) },
          {
            header: t("where"),
            grow: true,
            from: "medium",
            cell: ({ topics, partitionCount }) =>
              t("places", { topics: topics.join(", "), count: partitionCount }),
          },
          { header: t("effect"), meaning: t("effectMeaning"), from: "medium", cell: effectText },
          { header: t("by"), from: "wide", cell: ({ actor }) => actor },
          {
            header: t("undo.action"),
            hideHeader: true,
            cell: ({ id }) => (
              <Button
                variant="ghost"
                icon={Undo2}
                disabledReason={obstacle}
                disabled={undo.isPending}
                onClick={() => undo.mutate(id)}
              >
                {t("undo.action")}
              </Button>
            ),
          },
        ]}
      />
      {undo.data && <UndoDialog {...about} {...undo.data} onClose={undo.reset} />}
    </Card>
  );
}

interface UndoDialogProps {
  cluster: string;
  group: string;
  id: number;
  plan: OffsetPlan;
  onClose: () => void;
}

function UndoDialog({ plan, onClose, ...change }: UndoDialogProps) {
  const t = useTranslations("offsets.undo");
  return (
    <ConfirmDialog
      wide
      title={t("title")}
      description={t("moved")}
      submitLabel={t("anyway")}
      run={(api) => api.offsets.undo({ ...change, evenIfMoved: true })}
      success={t("done")}
      onClose={onClose}
    >
      <PlanPreview plan={plan} />
    </ConfirmDialog>
  );
}
