import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { SelectField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import type { SelectionInput } from "@/lib/contract/messages-fields";
import { API_PREFIX, pathsOf } from "@/lib/contract/paths";
import { type FileFormat, fileFormat } from "@/lib/contract/transfers-fields";
import { RangeSummary, rangeOf } from "./range-summary";

interface ExportDialogProps {
  topic: string;
  selection: SelectionInput;
  masked: boolean;
  onClose: () => void;
}

export default function ExportDialog({ topic, selection, masked, onClose }: ExportDialogProps) {
  const t = useTranslations("transfers.export");
  const cluster = useClusterName();
  const range = rangeOf(selection);
  const [format, setFormat] = useState<FileFormat>("jsonl");
  const given = Object.entries({ ...range, format }).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  // The browser writes the file as it comes, but cannot say why a download failed. So a read of nearly nothing goes first.
  const start = useAction(
    (api) => api.messages.list({ cluster, topic, ...range, to: "0", limit: 1, maxLength: 1 }),
    {
      onDone() {
        const href = `${API_PREFIX}${pathsOf(cluster).topic(topic)}/export?${query}`;
        Object.assign(document.createElement("a"), { href, download: "" }).click();
        onClose();
      },
    },
  );
  return (
    <FormDialog
      title={t("action")}
      description={t("hint")}
      submitLabel={t("action")}
      action={start}
      onClose={onClose}
    >
      <RangeSummary topic={topic} range={range} />
      <SelectField
        label={t("format")}
        hint={masked && format === "jsonl" ? undefined : t(`${format}Hint`)}
        value={format}
        options={fileFormat.options.map((value) => ({ value, label: t(value) }))}
        onChange={setFormat}
      />
      {masked && <Notice tone="info">{t("masked")}</Notice>}
    </FormDialog>
  );
}
