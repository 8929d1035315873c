import { useTranslations } from "next-intl";
import { useState } from "react";
import { useConfigProblem } from "@/components/configs/config-value";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { useCountField } from "@/components/ui/use-number-field";
import { configChoices, parseConfig } from "@/lib/contract/format-config";
import { MAX_PARTITIONS, topicName } from "@/lib/contract/topics";

const MAX_REPLICAS = 32_767;

export default function CreateDialog({ onClose }: { onClose: () => void }) {
  const t = useTranslations("topics");
  const cluster = useClusterName();
  const problemOf = useConfigProblem();
  const [name, setName] = useState("");
  const [policy, setPolicy] = useState("");
  const [retentionText, setRetentionText] = useState("");
  const partitions = useCountField([1, MAX_PARTITIONS]);
  const replicas = useCountField([1, MAX_REPLICAS]);

  const topic = name.trim();
  const nameIsValid = topicName.safeParse(topic).success;
  const retention = retentionText.trim() ? parseConfig("retention.ms", retentionText) : undefined;
  const retentionError = retention && problemOf("retention.ms", retention);
  const configs = {
    ...(policy && { "cleanup.policy": policy }),
    ...(retention && "value" in retention && { "retention.ms": retention.value }),
  };
  const input = { cluster, topic, partitions: partitions.value, replicationFactor: replicas.value, configs };
  const create = useAction((api) => api.topics.create(input), {
    success: t("create.done", { topic }),
    goTo: usePaths().topic(topic),
  });

  const placeholder = t("create.brokerDefault");
  const policies = (configChoices("cleanup.policy") ?? []).map((value) => ({ value, label: value }));
  return (
    <FormDialog
      title={t("create.action")}
      description={t("create.hint")}
      submitLabel={t("create.action")}
      action={create}
      ready={nameIsValid && !partitions.field.error && !replicas.field.error && !retentionError}
      onClose={onClose}
    >
      <TextField
        label={t("create.name")}
        error={topic && !nameIsValid ? t("create.badName") : undefined}
        onChange={setName}
      />
      <div className="grid grid-cols-2 gap-4">
        <TextField label={t("partitions")} placeholder={placeholder} {...partitions.field} />
        <TextField label={t("create.replicationFactor")} placeholder={placeholder} {...replicas.field} />
        <SelectField
          label={t("create.cleanup")}
          value={policy}
          options={[{ value: "", label: placeholder }, ...policies]}
          onChange={setPolicy}
        />
        <TextField
          label={t("retention")}
          placeholder={placeholder}
          hint={t("create.retentionHint")}
          error={retentionError}
          onChange={setRetentionText}
        />
      </div>
    </FormDialog>
  );
}
