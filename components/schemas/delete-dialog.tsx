import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Checkbox } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";

interface DeleteDialogProps {
  subject: string;
  /** Without one, every version goes. */
  version: number | undefined;
  onClose: () => void;
}

export function DeleteDialog({ subject, version, onClose }: DeleteDialogProps) {
  const t = useTranslations("schemas.delete");
  const cluster = useClusterName();
  const paths = usePaths();
  const [permanent, setPermanent] = useState(false);
  const remove = useAction((api) => api.schemas.delete({ cluster, subject, version, permanent }), {
    success: t("done"),
    goTo: paths.schemas,
  });
  const title = version ? t("version", { version }) : t("subject");
  return (
    <FormDialog
      title={title}
      description={version ? t("versionHint", { subject, version }) : t("subjectHint", { subject })}
      submitLabel={title}
      action={remove}
      confirmName={subject}
      onClose={onClose}
    >
      <Checkbox label={t("permanent")} checked={permanent} onChange={setPermanent} />
      <Notice tone={permanent ? "warning" : "info"}>{t(permanent ? "hard" : "soft")}</Notice>
    </FormDialog>
  );
}
