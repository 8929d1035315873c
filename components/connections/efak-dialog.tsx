import { useTranslations } from "next-intl";
import { useState } from "react";
import { TextAreaField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { type EfakImport, importEfak } from "@/lib/contract/import-efak";

interface EfakDialogProps {
  onImport: (found: EfakImport) => void;
  onClose: () => void;
}

/** The file is read in the browser, so its database password goes nowhere. */
export default function EfakDialog({ onImport, onClose }: EfakDialogProps) {
  const t = useTranslations("connections.efak");
  const [text, setText] = useState("");
  const [error, setError] = useState<unknown>();

  function mutate() {
    try {
      onImport(importEfak(text));
      onClose();
    } catch (failure) {
      setError(failure);
    }
  }

  return (
    <FormDialog
      wide
      title={t("action")}
      description={t("hint")}
      submitLabel={t("read")}
      action={{ mutate, error, isPending: false, isSuccess: false }}
      ready={text.trim() !== ""}
      onClose={onClose}
    >
      <TextAreaField label="system-config.properties" rows={14} value={text} onChange={setText} />
    </FormDialog>
  );
}
