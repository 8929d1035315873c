import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useWorkspace } from "@/components/shell/workspace";
import { SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { MAX_TOKEN_DAYS } from "@/lib/contract/limits";
import { GrantsEditor, LEAST_GRANT } from "./grants-editor";

const LIFETIMES = [1, 7, 30, 90, 365];

export function TokenDialog({ onMade, onClose }: { onMade: (secret: string) => void; onClose: () => void }) {
  const t = useTranslations("tokens");
  const { session } = useWorkspace();
  const [name, setName] = useState("");
  const [days, setDays] = useState("30");
  const [grants, setGrants] = useState([LEAST_GRANT]);
  const create = useAction((api) => api.tokens.create({ name, grants, expiresInDays: Number(days) }), {
    onDone({ secret }) {
      onMade(secret);
      onClose();
    },
  });
  const lifetimes = LIFETIMES.filter((count) => count <= MAX_TOKEN_DAYS[session.source ?? "local"]);
  return (
    <FormDialog
      wide
      title={t("add")}
      description={t("dialogHint")}
      submitLabel={t("create")}
      action={create}
      ready={name.trim() !== ""}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
        <TextField label={t("name")} hint={t("nameHint")} maxLength={100} onChange={setName} />
        <SelectField
          label={t("lifetime")}
          value={days}
          options={lifetimes.map((count) => ({ value: String(count), label: t("days", { count }) }))}
          onChange={setDays}
        />
      </div>
      <GrantsEditor grants={grants} onChange={setGrants} />
    </FormDialog>
  );
}
