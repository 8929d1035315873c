import { ShieldCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { useAction } from "@/components/data/use-action";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { SelectField, TextAreaField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { SCHEMA_TYPES } from "@/lib/contract/schema-types";
import type { SubjectDetail } from "@/lib/contract/schemas";
import { ReferenceFields } from "./reference-fields";

/** Registers a new subject, or with `base` the next version of one. */
export default function RegisterDialog({ base, onClose }: { base?: SubjectDetail; onClose: () => void }) {
  const t = useTranslations("schemas");
  const cluster = useClusterName();
  const paths = usePaths();
  const router = useRouter();
  const toast = useToast();
  const [draft, setDraft] = useState({
    subject: base?.name ?? "",
    type: base?.type ?? "AVRO",
    schema: base?.schema ?? "",
    references: base?.references ?? [],
  });
  const subject = base?.name ?? draft.subject.trim();
  const check = useAction((api) => api.schemas.check({ cluster, ...draft, subject }));
  const register = useAction((api) => api.schemas.register({ cluster, ...draft, subject }), {
    onDone({ id, version, isNew }) {
      toast(t(isNew ? "register.done" : "register.known", { id: `${id}`, version }));
      router.push(`${paths.subject(subject)}?version=${version}`);
      onClose();
    },
  });
  function set(change: Partial<typeof draft>) {
    setDraft({ ...draft, ...change });
    check.reset();
    register.reset();
  }
  const complete = subject !== "" && draft.schema.trim() !== "";

  return (
    <FormDialog
      wide
      title={t(base ? "register.next" : "register.action")}
      description={base ? t("register.nextHint", { subject }) : t("register.hint")}
      submitLabel={t("register.submit")}
      action={register}
      ready={complete}
      onClose={onClose}
    >
      {!base && (
        <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
          <TextField label={t("subject")} value={draft.subject} onChange={(name) => set({ subject: name })} />
          <SelectField
            label={t("type")}
            value={draft.type}
            options={SCHEMA_TYPES.map((value) => ({ value, label: t(`types.${value}`) }))}
            onChange={(type) => set({ type })}
          />
        </div>
      )}
      <TextAreaField
        label={t("schema")}
        rows={16}
        value={draft.schema}
        onChange={(schema) => set({ schema })}
      />
      <ReferenceFields references={draft.references} onChange={(references) => set({ references })} />
      <div className="border-t pt-4">
        <Button icon={ShieldCheck} disabled={!complete} busy={check.isPending} onClick={() => check.mutate()}>
          {t("register.check")}
        </Button>
      </div>
      <ErrorNotice error={check.error} />
      {check.data?.compatible && <Notice tone="good">{t("register.compatible")}</Notice>}
      {check.data?.compatible === false && (
        <Notice tone="warning" title={t("register.incompatible")}>
          {[...new Set(check.data.reasons)].map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Notice>
      )}
    </FormDialog>
  );
}
