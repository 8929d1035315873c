import { useTranslations } from "next-intl";
import { useState } from "react";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName, useWorkspace } from "@/components/shell/workspace";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { SelectionInput } from "@/lib/contract/messages-fields";
import { usePartitioning } from "./partitioning-field";
import { RangeSummary, rangeOf } from "./range-summary";
import { ReplayReview } from "./replay-review";
import { TopicField } from "./topic-field";

interface ReplayDialogProps {
  topic: string;
  selection: SelectionInput;
  onClose: () => void;
}

/** Asks for the destination, and then shows what would be sent. */
export default function ReplayDialog({ topic: fromTopic, selection, onClose }: ReplayDialogProps) {
  const t = useTranslations("transfers.replay");
  const fromCluster = useClusterName();
  const { clusters } = useWorkspace();
  const range = rangeOf(selection);
  const first = { cluster: fromCluster, topic: fromTopic, partitions: range.partitions, from: range.from };
  const origin = useLive(read("transfers", "deadLetter", first), false).data?.deadLetter?.topic;
  const [cluster, setCluster] = useState(fromCluster);
  const [typed, setTyped] = useState<string>();
  const [partitioning, partitioningField] = usePartitioning();
  const topic = typed ?? origin ?? "";
  const input = { cluster, topic: topic.trim(), fromCluster, fromTopic, ...range, partitioning };
  const preview = useAction((api) => api.transfers.previewReplay(input));

  if (preview.data)
    return <ReplayReview input={input} preview={preview.data} onBack={preview.reset} onDone={onClose} />;
  return (
    <FormDialog
      title={t("action")}
      description={t("hint")}
      submitLabel={t("preview")}
      action={preview}
      ready={input.topic !== ""}
      onClose={onClose}
    >
      <RangeSummary topic={fromTopic} range={range} />
      {/* The review must be of what was previewed. */}
      <fieldset className="flex min-w-0 flex-col gap-4" onChange={() => preview.reset()}>
        {clusters.length > 1 && (
          <SelectField
            label={t("toCluster")}
            value={cluster}
            options={clusters.map(({ name }) => ({ value: name, label: name }))}
            onChange={setCluster}
          />
        )}
        <TopicField
          cluster={cluster}
          label={t("toTopic")}
          hint={topic === origin ? t("suggested") : undefined}
          value={topic}
          onChange={setTyped}
        />
        {partitioningField}
      </fieldset>
    </FormDialog>
  );
}
