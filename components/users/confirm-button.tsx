import type { LucideIcon } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Api } from "@/lib/contract";

interface ConfirmProps {
  label: string;
  /** What will happen. */
  description: string;
  submitLabel: string;
  success: string;
  danger?: boolean;
  run: (api: Api) => Promise<unknown>;
}

/** A row's button that asks before it acts. */
export function ConfirmButton({ icon, ...confirm }: ConfirmProps & { icon: LucideIcon }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="ghost" icon={icon} label={confirm.label} onClick={() => setAsking(true)} />
      {asking && <Confirm {...confirm} onClose={() => setAsking(false)} />}
    </>
  );
}

function Confirm({ label, success, run, danger = true, ...dialog }: ConfirmProps & { onClose: () => void }) {
  const action = useAction(run, { success, onDone: dialog.onClose });
  return <FormDialog title={label} action={action} danger={danger} {...dialog} />;
}
