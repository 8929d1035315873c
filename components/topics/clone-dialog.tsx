import { useTranslations } from "next-intl";
import { ConfigValue } from "@/components/configs/config-value";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { FormDialog } from "@/components/ui/form-dialog";
import { useTextField } from "@/components/ui/use-text-field";
import { type TopicDetail, topicName } from "@/lib/contract/topics";
import { isCloned } from "@/lib/contract/topics-configs";
import { topicConfigsRead } from "./reads";

export default function CloneDialog({ topic: like, onClose }: { topic: TopicDetail; onClose: () => void }) {
  const t = useTranslations("topics");
  const cluster = useClusterName();
  const overrides = useLive(topicConfigsRead(cluster, like.name), false).data?.items.filter(isCloned) ?? [];
  const name = useTextField((text) => topicName.safeParse(text.trim()).data, {
    label: t("create.name"),
    hint: t("create.badName"),
  });
  const topic = name.parsed ?? "";
  const create = useAction((api) => api.topics.create({ cluster, topic, like: like.name }), {
    success: t("create.done", { topic }),
    goTo: usePaths().topic(topic),
  });
  const rows = [
    [t("partitions"), like.partitionCount],
    [t("create.replicationFactor"), like.replicationFactor],
    ...overrides.map((entry) => [entry.name, <ConfigValue key={entry.name} {...entry} />] as const),
  ] as const;
  return (
    <FormDialog
      title={t("clone.action")}
      description={t("clone.hint", { topic: like.name })}
      submitLabel={t("create.action")}
      action={create}
      ready={topic !== ""}
      onClose={onClose}
    >
      {name.field}
      <dl className="divide-y rounded-lg border">
        {rows.map(([label, value]) => (
          <div key={label} className="flex justify-between gap-4 px-3 py-1.5">
            <dt className="wrap-anywhere text-muted">{label}</dt>
            <dd className="text-right">{value}</dd>
          </div>
        ))}
      </dl>
    </FormDialog>
  );
}
