import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useObstacle } from "@/components/connections/use-obstacle";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { useFormats } from "@/components/ui/use-formats";
import { formatBytes } from "@/lib/contract/format";
import { parseInput } from "@/lib/contract/format-input";
import { LEAST_THROTTLE } from "@/lib/contract/limits";
import type { Goal, Plan } from "@/lib/contract/reassignments";
import { PlanPreview } from "./plan-preview";
import { useGoal } from "./use-goal";

const USUAL_THROTTLE = "50 MiB";

/** Asks for the goal, and then shows its plan. Nothing moves before that is confirmed. */
export function PlanDialog({ drain, onClose }: { drain?: number; onClose: () => void }) {
  const t = useTranslations("reassignments");
  const cluster = useClusterName();
  const { goal, fields } = useGoal(drain);
  const planning = useAction((api) => api.reassignments.plan({ cluster, goal: goal as Goal }));
  if (planning.data) return <StartDialog plan={planning.data} onBack={planning.reset} onDone={onClose} />;
  return (
    <FormDialog
      title={t("plan")}
      description={t("planHint")}
      submitLabel={t("preview")}
      action={planning}
      ready={goal !== undefined}
      onClose={onClose}
    >
      {fields}
    </FormDialog>
  );
}

/** Null for an empty text, which is no throttle; undefined for one that is wrong. */
function parseThrottle(text: string): number | null | undefined {
  if (!text.trim()) return null;
  const parsed = parseInput(text.replace(/\/\s*s\s*$/i, ""), "bytes");
  const rate = "value" in parsed ? Number(parsed.value) : 0;
  return Number.isSafeInteger(rate) && rate >= LEAST_THROTTLE ? rate : undefined;
}

/** The broker that receives the most sets the pace. */
function mostReceived({ moves }: Plan): number {
  const received = new Map<number, number>();
  for (const { from, to, bytes } of moves) {
    const added = to.filter((id) => !from.includes(id));
    for (const id of added) received.set(id, (received.get(id) ?? 0) + Number(bytes) / added.length);
  }
  return Math.max(0, ...received.values());
}

function StartDialog({ plan, onBack, onDone }: { plan: Plan; onBack: () => void; onDone: () => void }) {
  const t = useTranslations("reassignments");
  const formats = useFormats();
  const cluster = useClusterName();
  const paths = usePaths();
  const router = useRouter();
  const obstacle = useObstacle("alterCluster");
  const [text, setText] = useState(USUAL_THROTTLE);
  const throttle = parseThrottle(text);
  const { moves, bytes } = plan;
  const start = useAction(
    (api) => api.reassignments.start({ cluster, moves, throttleBytesPerSecond: throttle ?? null }),
    {
      success: t("started"),
      onDone() {
        onDone();
        router.push(paths.reassignments);
      },
    },
  );
  const size = bytes === null ? t("unknownSize") : formatBytes(bytes);
  return (
    <FormDialog
      wide
      title={t("review")}
      description={t("summary", { count: moves.length, size })}
      submitLabel={t("start")}
      action={start}
      ready={moves.length > 0 && throttle !== undefined && !obstacle}
      onClose={onBack}
    >
      <PlanPreview plan={plan} />
      {moves.length > 0 && (
        <TextField
          label={t("throttleField")}
          hint={
            throttle
              ? t("throttleHint", { time: formats.seconds(Math.ceil(mostReceived(plan) / throttle)) })
              : t("noThrottleHint")
          }
          error={
            throttle === undefined ? t("badThrottle", { least: formatBytes(LEAST_THROTTLE) }) : undefined
          }
          value={text}
          onChange={setText}
        />
      )}
      {obstacle && <Notice tone="info">{obstacle}</Notice>}
    </FormDialog>
  );
}
