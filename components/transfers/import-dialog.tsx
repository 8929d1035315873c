import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { Checkbox, Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { formatBytes } from "@/lib/contract/format";
import { MAX_IMPORT_BYTES } from "@/lib/contract/transfers-fields";
import { usePartitioning } from "./partitioning-field";

/** Checks the file first, and then asks. A change to the form asks for a new check. */
export default function ImportDialog({ topic, onClose }: { topic: string; onClose: () => void }) {
  const t = useTranslations("transfers");
  const cluster = useClusterName();
  const [file, setFile] = useState<File>();
  const [keepTimestamps, setKeepTimestamps] = useState(false);
  const [partitioning, partitioningField] = usePartitioning();
  const input = { cluster, topic, file: file as File, partitioning, keepTimestamps };
  const check = useAction((api) => api.transfers.import({ ...input, dryRun: true }));
  const found = check.data;
  const send = useAction((api) => api.transfers.import(input), {
    success: t("import.done", { count: found?.count ?? 0 }),
    onDone: onClose,
  });
  const size = formatBytes(MAX_IMPORT_BYTES);
  const isTooLarge = file !== undefined && file.size > MAX_IMPORT_BYTES;

  return (
    <FormDialog
      title={t("import.action")}
      description={t("import.hint", { topic })}
      submitLabel={found ? t("import.send", { count: found.count }) : t("import.check")}
      action={found ? send : check}
      ready={file !== undefined && !isTooLarge}
      onClose={onClose}
    >
      <fieldset
        disabled={send.isPending}
        className="flex min-w-0 flex-col gap-4"
        onChange={() => check.reset()}
      >
        <Field
          label={t("import.file")}
          hint={t("import.fileHint", { size })}
          error={isTooLarge ? t("import.tooLarge", { size }) : undefined}
        >
          {(control) => (
            <input
              {...control}
              type="file"
              className="text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
              // Choosing the same file again, once it is mended, would otherwise be no change.
              onClick={({ currentTarget }) => {
                currentTarget.value = "";
                setFile(undefined);
              }}
              onChange={(event) => setFile(event.target.files?.[0])}
            />
          )}
        </Field>
        {partitioningField}
        <Checkbox label={t("import.keepTimestamps")} checked={keepTimestamps} onChange={setKeepTimestamps} />
      </fieldset>
      {keepTimestamps && <Notice tone="warning">{t("import.oldTimestamps")}</Notice>}
      {found && (
        <Notice tone="good" title={t("import.valid", { count: found.count })}>
          {found.tombstones > 0 && t("tombstones", { count: found.tombstones })}
        </Notice>
      )}
    </FormDialog>
  );
}
