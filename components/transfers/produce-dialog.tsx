import { useTranslations } from "next-intl";
import { useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { read } from "@/components/data/read";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { useToast } from "@/components/ui/toast";
import { useCountField } from "@/components/ui/use-number-field";
import { formatExact } from "@/lib/contract/format";
import { MAX_PARTITIONS } from "@/lib/contract/topics";
import type { Draft } from "@/lib/contract/transfers";
import { HeadersField } from "./headers-field";
import { PartField, usePart } from "./part-field";
import { TopicField } from "./topic-field";

interface ProduceDialogProps {
  topic: string;
  /** The message to send a copy of. */
  original?: Draft;
  onClose: () => void;
}

/** The topic's subjects decide the formats that the form starts with, so it waits for them. */
export default function ProduceDialog(props: ProduceDialogProps) {
  const { data, error, isFetched } = useLive(
    read("transfers", "subjects", { cluster: useClusterName() }),
    false,
  );
  return isFetched ? <ProduceForm {...props} subjects={data?.items ?? []} registryError={error} /> : null;
}

function ProduceForm(props: ProduceDialogProps & { subjects: string[]; registryError: unknown }) {
  const { original, subjects, onClose } = props;
  const t = useTranslations("transfers");
  const toast = useToast();
  const cluster = useClusterName();
  const [typedTopic, setTopic] = useState(props.topic);
  const topic = typedTopic.trim();
  const key = usePart({ name: "key", topic, subjects, original: original?.key });
  const value = usePart({ name: "value", topic, subjects, original: original?.value });
  const [headers, setHeaders] = useState(original?.headers ?? []);
  const partition = useCountField([0, MAX_PARTITIONS - 1]);

  const send = useAction(
    (api) => {
      const [k, v] = [key.toSend(), value.toSend()];
      return api.transfers.produce({
        ...{ cluster, topic, partition: partition.value },
        ...{ key: k.text, keyFormat: k.format, keySchema: k.schema },
        ...{ value: v.text, valueFormat: v.format, valueSchema: v.schema },
        // A row that was added and left empty is no header.
        headers: headers.filter((row) => row.key || row.value !== "" || original?.headers.includes(row)),
      });
    },
    {
      onDone(place) {
        toast(
          t("produce.sent", { topic, partition: String(place.partition), offset: formatExact(place.offset) }),
        );
        onClose();
      },
    },
  );

  return (
    <FormDialog
      wide
      title={t(original ? "produce.resend" : "produce.title")}
      description={original ? t("produce.resendHint") : t("produce.hint", { topic })}
      submitLabel={t(value.field.part.format === "null" ? "produce.sendTombstone" : "produce.send")}
      action={send}
      ready={topic !== "" && !partition.field.error}
      onClose={onClose}
    >
      <ErrorNotice error={props.registryError} />
      <div className="grid gap-4 sm:grid-cols-2">
        {original && (
          <TopicField cluster={cluster} label={t("topic")} value={typedTopic} onChange={setTopic} />
        )}
        <TextField label={t("produce.partition")} placeholder={t("produce.byKey")} {...partition.field} />
      </div>
      <PartField {...key.field} />
      <PartField {...value.field} />
      <HeadersField headers={headers} onChange={setHeaders} />
    </FormDialog>
  );
}
