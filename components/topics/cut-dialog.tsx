import { useTranslations } from "next-intl";
import { Fragment, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { PreviewTable } from "@/components/table/preview-table";
import { Amount } from "@/components/ui/amount";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import { useTextField } from "@/components/ui/use-text-field";
import { useTimeField } from "@/components/ui/use-time-field";
import type { Inputs } from "@/lib/contract";
import type { RecordCut, TopicDetail } from "@/lib/contract/topics";
import { parseOffset } from "@/lib/contract/topics-positions";
import { usePartitionsField } from "./use-partitions-field";
import { useUnreadText } from "./use-unread-text";

const BOUNDS = ["datetime", "offset"] as const;

/** Deletes the records before a time or an offset, after showing how many go and who has not read them. */
export default function CutDialog({ topic, onClose }: { topic: TopicDetail; onClose: () => void }) {
  const t = useTranslations("topics.cut");
  const cluster = useClusterName();
  const [before, setBefore] = useState<(typeof BOUNDS)[number]>("datetime");
  const partitions = usePartitionsField();
  const bound = {
    datetime: useTimeField(),
    offset: useTextField(parseOffset, { label: t("offset"), hint: t("offsetHint") }),
  }[before];
  const input = {
    cluster,
    topic: topic.name,
    before,
    value: bound.value ?? "",
    partitions: partitions.parsed,
  };
  const planning = useAction((api) => api.topics.deleteRecords({ ...input, dryRun: true }));
  if (planning.data)
    return <Review input={input} cut={planning.data} onBack={planning.reset} onDone={onClose} />;
  return (
    <FormDialog
      title={t("action")}
      description={t("hint", { topic: topic.name })}
      submitLabel={t("preview")}
      action={planning}
      ready={bound.value !== undefined && !partitions.isWrong}
      onClose={onClose}
    >
      <SelectField
        label={t("before")}
        value={before}
        options={BOUNDS.map((value) => ({ value, label: t(`bounds.${value}`) }))}
        onChange={setBefore}
      />
      <Fragment key={before}>{bound.field}</Fragment>
      {topic.partitionCount > 1 && partitions.field}
    </FormDialog>
  );
}

interface ReviewProps {
  input: Inputs["topics"]["deleteRecords"];
  cut: RecordCut;
  onBack: () => void;
  onDone: () => void;
}

function Review({ input, cut, onBack, onDone }: ReviewProps) {
  const t = useTranslations("topics");
  const unreadText = useUnreadText();
  const formatTime = useTimeFormat("full");
  const isEmpty = cut.records === "0";
  const offsetColumn = (header: string, field: "logStart" | "newStart" | "records") => ({
    header,
    numeric: true,
    cell: (row: RecordCut["partitions"][number]) => <Amount value={row[field]} unit="offset" />,
  });
  return (
    <ConfirmDialog
      wide
      title={t("cut.review", { topic: input.topic })}
      description={cut.time === null ? t("cut.byOffset") : t("cut.byTime", { time: formatTime(cut.time) })}
      submitLabel={t("cut.action")}
      run={(api) => api.topics.deleteRecords(input)}
      success={t("cut.done")}
      onDone={onDone}
      ready={!isEmpty}
      confirmName={isEmpty ? undefined : input.topic}
      onClose={onBack}
    >
      <Notice
        tone={isEmpty ? "info" : "critical"}
        title={isEmpty ? t("cut.nothing") : t("willGoAtMost", { count: BigInt(cut.records) })}
      >
        {unreadText(cut.unreadBy)}
      </Notice>
      <PreviewTable
        rows={cut.partitions}
        rowKey={(row) => row.partition}
        columns={[
          { header: t("partition"), cell: (row) => row.partition },
          offsetColumn(t("logStart"), "logStart"),
          offsetColumn(t("cut.newStart"), "newStart"),
          offsetColumn(t("cut.deleted"), "records"),
        ]}
      />
    </ConfirmDialog>
  );
}
