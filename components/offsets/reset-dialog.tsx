import { useTranslations } from "next-intl";
import { Fragment, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { usePartitionsField } from "@/components/topics/use-partitions-field";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Inputs } from "@/lib/contract";
import type { GroupDetail } from "@/lib/contract/groups";
import type { OffsetPlan } from "@/lib/contract/offsets";
import { RESET_TARGETS, type ResetTarget } from "@/lib/contract/offsets-targets";
import { PlanPreview } from "./plan-preview";
import { useResetValue } from "./use-reset-value";

type Reset = Inputs["offsets"]["reset"];

/** Asks where to, and then shows the old and the new offsets. Nothing moves before that is confirmed. */
export default function ResetDialog({ group, onClose }: { group: GroupDetail; onClose: () => void }) {
  const t = useTranslations("offsets");
  const cluster = useClusterName();
  const [to, setTo] = useState<ResetTarget>("earliest");
  const [chosen, setTopic] = useState<string>();
  // A file or another group names its own topics, and none of them should be left out unasked.
  const isAboutOne = group.topics.length === 1 && to !== "csv" && to !== "group";
  const topic = chosen ?? (isAboutOne ? (group.topics[0]?.topic ?? "") : "");
  const partitions = usePartitionsField();
  const argument = useResetValue(to);

  const topics = topic ? [partitions.parsed ? `${topic}:${partitions.parsed}` : topic] : undefined;
  const reset: Reset = { cluster, group: group.name, topics, to, value: argument?.value };
  const planning = useAction((api) => api.offsets.reset({ ...reset, dryRun: true }));
  if (planning.data)
    return <Review reset={reset} plan={planning.data} onBack={planning.reset} onDone={onClose} />;
  return (
    <FormDialog
      title={t("reset")}
      description={t("resetHint", { group: group.name })}
      submitLabel={t("preview")}
      action={planning}
      ready={(!argument || argument.value !== undefined) && !(topic && partitions.isWrong)}
      onClose={onClose}
    >
      <SelectField
        label={t("topic")}
        value={topic}
        options={[
          { value: "", label: t("allTopics") },
          ...group.topics.map((each) => ({ value: each.topic, label: each.topic })),
        ]}
        onChange={setTopic}
      />
      {topic && partitions.field}
      <SelectField
        label={t("resetTo")}
        value={to}
        options={RESET_TARGETS.map((value) => ({ value, label: t(`targets.${value}`) }))}
        onChange={setTo}
      />
      <Fragment key={to}>{argument?.field}</Fragment>
    </FormDialog>
  );
}

interface ReviewProps {
  reset: Reset;
  plan: OffsetPlan;
  onBack: () => void;
  onDone: () => void;
}

function Review({ reset, plan, onBack, onDone }: ReviewProps) {
  const t = useTranslations("offsets");
  const previewed = plan.partitions.flatMap(({ topic, partition, before, after }) =>
    after === null ? [] : { topic, partition, before, after },
  );
  const value = reset.to === "csv" ? undefined : reset.value;
  return (
    <ConfirmDialog
      wide
      title={t("review", { group: reset.group })}
      description={t("reviewHint")}
      submitLabel={t("reset")}
      danger={plan.skipped !== "0"}
      run={(api) => api.offsets.reset({ ...reset, value, previewed })}
      success={t("resetDone", { group: reset.group })}
      onDone={onDone}
      onClose={onBack}
    >
      <PlanPreview plan={plan} />
    </ConfirmDialog>
  );
}
