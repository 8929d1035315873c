import { Pencil, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Api } from "@/lib/contract";

interface RowActionsProps {
  subject: "alertRules" | "alertChannels" | "connections" | "masking";
  name: string;
  disabledReason: string | undefined;
  onEdit: () => void;
  remove: (api: Api) => Promise<unknown>;
  children?: ReactNode;
}

/** Edit and delete, for a rule, a channel or a cluster. */
export function RowActions({ subject, name, disabledReason, onEdit, remove, children }: RowActionsProps) {
  const t = useTranslations(subject);
  const [deleting, setDeleting] = useState(false);
  const close = () => setDeleting(false);
  const action = useAction(remove, { success: t("deleted"), onDone: close });
  const common = { variant: "ghost", disabledReason } as const;
  return (
    <span className="-mr-2 flex justify-end">
      {children}
      <Button {...common} icon={Pencil} label={t("edit", { name })} onClick={onEdit} />
      <Button {...common} icon={Trash2} label={t("delete", { name })} onClick={() => setDeleting(true)} />
      {deleting && (
        <FormDialog
          danger
          title={t("delete", { name })}
          description={t("deleteHint")}
          submitLabel={t("deleteAction")}
          action={action}
          onClose={close}
        />
      )}
    </span>
  );
}
