import { useAction } from "@/components/data/use-action";
import type { Api } from "@/lib/contract";
import { FormDialog, type FormDialogProps } from "./form-dialog";

interface ConfirmDialogProps extends Omit<FormDialogProps, "action" | "submitLabel"> {
  /** The title by default. */
  submitLabel?: string;
  run: (api: Api) => Promise<unknown>;
  success: string;
  /** Where to go afterwards, when the page's subject is gone. */
  goTo?: string | undefined;
  /** `onClose` by default. */
  onDone?: () => void;
}

/** Asks before one change that takes something away, and makes it. */
export function ConfirmDialog({ run, success, goTo, onDone, ...dialog }: ConfirmDialogProps) {
  const action = useAction(run, { success, ...(goTo ? { goTo } : { onDone: onDone ?? dialog.onClose }) });
  return <FormDialog danger submitLabel={dialog.title} action={action} {...dialog} />;
}
