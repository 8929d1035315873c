import { useTranslations } from "next-intl";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { useCountField } from "@/components/ui/use-number-field";
import { MAX_PARTITIONS, type TopicDetail } from "@/lib/contract/topics";

export default function GrowDialog({ topic, onClose }: { topic: TopicDetail; onClose: () => void }) {
  const t = useTranslations("topics.grow");
  const cluster = useClusterName();
  const least = topic.partitionCount + 1;
  const { value: total = 0, field } = useCountField([least, MAX_PARTITIONS], least);
  const grow = useAction((api) => api.topics.addPartitions({ cluster, topic: topic.name, total }), {
    success: t("done", { topic: topic.name, count: total }),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={t("action")}
      description={t("hint", { topic: topic.name, count: topic.partitionCount })}
      submitLabel={t("action")}
      action={grow}
      ready={total > 0}
      onClose={onClose}
    >
      <TextField label={t("total")} {...field} />
      <Notice tone="warning" title={t("warning")}>
        {t("warningHint")}
      </Notice>
    </FormDialog>
  );
}
