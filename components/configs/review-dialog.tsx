import { ArrowRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { useAction } from "@/components/data/use-action";
import { useUnreadText } from "@/components/topics/use-unread-text";
import { Badge } from "@/components/ui/badge";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import type { Api } from "@/lib/contract";
import { formatBytes, formatExact } from "@/lib/contract/format";
import type { ConfigChange, DataLoss } from "@/lib/contract/topics-configs";
import { ConfigValue } from "./config-value";
import type { Preview } from "./subject";

interface ReviewDialogProps {
  name: string;
  plan: Preview;
  save: (api: Api) => Promise<unknown>;
  onSaved?: () => void;
  onClose: () => void;
}

/** The diff against the live values, and what it would delete, before anything is written. */
export function ReviewDialog({ name, plan, save, onSaved, onClose }: ReviewDialogProps) {
  const t = useTranslations("configs");
  const saving = useAction(save, {
    success: t("saved", { count: plan.changes.length }),
    onDone() {
      onSaved?.();
      onClose();
    },
  });
  return (
    <FormDialog
      wide
      title={t("reviewTitle", { name })}
      description={t(plan.changes.length > 0 ? "reviewHint" : "nothingChanged")}
      submitLabel={t("save")}
      action={saving}
      confirmName={plan.dataLoss || plan.mayDeleteData ? name : undefined}
      onClose={onClose}
    >
      <ul className="space-y-3">
        {plan.changes.map((change) => (
          <Change key={change.name} {...change} />
        ))}
      </ul>
      {plan.dataLoss && <LossWarning {...plan.dataLoss} />}
      {plan.mayDeleteData && <Notice tone="critical">{t("mayDeleteData")}</Notice>}
    </FormDialog>
  );
}

function Change({ name, action, before, after }: ConfigChange) {
  const t = useTranslations("configs");
  return (
    <li>
      <p className="mb-1.5 flex items-center gap-2">
        <span className="wrap-anywhere font-medium font-mono">{name}</span>
        {action === "remove" && <Badge>{t("toDefault")}</Badge>}
      </p>
      <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-2">
        <del className="rounded-md border bg-subtle px-3 py-1.5 text-muted no-underline">
          <ConfigValue name={name} value={before} />
        </del>
        <ArrowRight className="text-faint" />
        <ins className="rounded-md border border-accent/40 bg-accent/5 px-3 py-1.5 no-underline">
          <ConfigValue name={name} value={after} />
        </ins>
      </div>
    </li>
  );
}

function LossWarning({ cause, records, bytes, incomplete, unreadBy }: DataLoss) {
  const t = useTranslations("configs");
  const unreadText = useUnreadText();
  return (
    <Notice tone="critical" title={t(`loss.${cause}`, { records: formatExact(records) })}>
      {bytes !== null && t("lossSize", { size: formatBytes(bytes) })} {unreadText(unreadBy)}{" "}
      {incomplete && t("lossIncomplete")}
    </Notice>
  );
}
