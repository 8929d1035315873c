import clsx from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { Button } from "./button";
import { TextField } from "./field";

export interface FormDialogProps {
  title: string;
  description: ReactNode;
  submitLabel: string;
  action: { mutate: () => void; isPending: boolean; isSuccess: boolean; error: unknown };
  /** False while the form is incomplete. */
  ready?: boolean;
  danger?: boolean;
  /** Data would go, so the user types this name first. */
  confirmName?: string | undefined;
  wide?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Mount it to open it, so that a form always starts fresh. */
export function FormDialog(props: FormDialogProps) {
  const { title, description, submitLabel, action, ready = true, confirmName, onClose } = props;
  const t = useTranslations("common");
  const [typed, setTyped] = useState("");
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  // After a success, the dialog may stay up for as long as the next page takes to come.
  const busy = action.isPending || action.isSuccess;
  const complete = ready && (confirmName === undefined || typed.trim() === confirmName.trim());
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-scrim p-3 sm:pt-[10vh]">
          <Dialog.Content
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus()}
            className={clsx(
              "relative mx-auto rounded-xl border bg-surface shadow-overlay outline-none",
              props.wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <form
              className="flex flex-col gap-4 p-5"
              onSubmit={(event) => {
                event.preventDefault();
                if (complete && !busy) action.mutate();
              }}
            >
              <header className="wrap-anywhere">
                <Dialog.Title className="pr-8 font-semibold text-base">{title}</Dialog.Title>
                <Dialog.Description className="mt-1 text-muted">{description}</Dialog.Description>
              </header>
              {props.children}
              {confirmName !== undefined && (
                <TextField
                  label={t("typeToConfirm", { name: confirmName })}
                  value={typed}
                  onChange={setTyped}
                />
              )}
              <ErrorNotice error={action.error} />
              <footer className="mt-1 flex justify-end gap-2">
                <Button onClick={onClose}>{t("cancel")}</Button>
                <Button
                  type="submit"
                  variant={props.danger || confirmName !== undefined ? "danger" : "primary"}
                  disabled={!complete}
                  busy={busy}
                >
                  {submitLabel}
                </Button>
              </footer>
            </form>
            <Button
              variant="ghost"
              icon={X}
              label={t("close")}
              onClick={onClose}
              className="absolute top-4 right-4"
            />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
