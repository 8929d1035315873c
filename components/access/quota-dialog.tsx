import { useTranslations } from "next-intl";
import { useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useClusterName } from "@/components/shell/workspace";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatInput, parseInput } from "@/lib/contract/format-input";
import type { Quota } from "@/lib/contract/quotas";
import { CLIENT_QUOTAS, IP_QUOTAS, type QuotaKey } from "@/lib/contract/quotas-keys";

const KINDS = { user: ["user"], clientId: ["clientId"], both: ["user", "clientId"], ip: ["ip"] } as const;
const PARTS = ["user", "clientId", "ip"] as const;

type Entity = Omit<Quota, "limits">;

export const isByteRate = (key: QuotaKey) => key.endsWith("_byte_rate");

export function useEntityText(): (entity: Entity) => string {
  const t = useTranslations("quotas");
  return (entity) =>
    PARTS.flatMap((part) => {
      const name = entity[part];
      return name === undefined ? [] : name === null ? t(`defaults.${part}`) : t(`named.${part}`, { name });
    }).join(" · ");
}

const formatLimit = (key: QuotaKey, limit: number | undefined) =>
  limit !== undefined && isByteRate(key)
    ? formatInput(BigInt(Math.round(limit)), "bytes")
    : String(limit ?? "");

/** Null for an empty text, which is no limit; NaN for one that is wrong. */
function parseLimit(key: QuotaKey, typed: string): number | null {
  const text = typed.replace(/(\/\s*s|%)\s*$/i, "").trim();
  if (!text) return null;
  const parsed = isByteRate(key) ? parseInput(text, "bytes") : { value: text };
  const limit = "value" in parsed ? Number(parsed.value) : 0;
  return limit > 0 && Number.isFinite(limit) ? limit : Number.NaN;
}

function useEntityFields() {
  const t = useTranslations("quotas");
  const [kind, setKind] = useState<keyof typeof KINDS>("user");
  const [names, setNames] = useState<Record<keyof Entity, string | null>>({ user: "", clientId: "", ip: "" });
  const entity: Entity = Object.fromEntries(KINDS[kind].map((part) => [part, names[part]?.trim() ?? null]));
  const fields = (
    <>
      <SelectField
        label={t("appliesTo")}
        value={kind}
        options={(Object.keys(KINDS) as (typeof kind)[]).map((value) => ({
          value,
          label: t(`kinds.${value}`),
        }))}
        onChange={setKind}
      />
      {KINDS[kind].map((part) => (
        <div key={part} className="space-y-1.5">
          <TextField
            label={t(`parts.${part}`)}
            disabled={names[part] === null}
            value={names[part] ?? ""}
            onChange={(name) => setNames({ ...names, [part]: name })}
          />
          <Checkbox
            label={t(`defaults.${part}`)}
            checked={names[part] === null}
            onChange={(on) => setNames({ ...names, [part]: on ? null : "" })}
          />
        </div>
      ))}
    </>
  );
  return { entity, fields };
}

/** Without a quota, it adds one. Only the limits that were edited are written. */
export function QuotaDialog({ quota, onClose }: { quota: Quota | undefined; onClose: () => void }) {
  const t = useTranslations("quotas");
  const cluster = useClusterName();
  const entityText = useEntityText();
  const chosen = useEntityFields();
  const { user, clientId, ip } = quota ?? chosen.entity;
  const [texts, setTexts] = useState<Partial<Record<QuotaKey, string>>>({});
  const keys: readonly QuotaKey[] = ip === undefined ? CLIENT_QUOTAS : IP_QUOTAS;
  const edited = new Map(
    keys.flatMap((key) => (texts[key] === undefined ? [] : [[key, parseLimit(key, texts[key])] as const])),
  );
  const set = Object.fromEntries([...edited].filter(([, limit]) => limit !== null));
  const remove = quota ? keys.filter((key) => edited.get(key) === null) : [];
  const save = useAction((api) => api.quotas.update({ cluster, user, clientId, ip, set, remove }), {
    success: t("saved"),
    onDone: onClose,
  });
  const isComplete = ![user, clientId, ip].includes("") && Object.keys(set).length + remove.length > 0;
  return (
    <FormDialog
      title={quota ? entityText(quota) : t("add")}
      description={t("hint")}
      submitLabel={t("save")}
      action={save}
      ready={isComplete && !Object.values(set).includes(Number.NaN)}
      onClose={onClose}
    >
      {!quota && chosen.fields}
      <div className="grid grid-cols-2 gap-4">
        {keys.map((key) => (
          <TextField
            key={key}
            label={t(`limits.${key}`)}
            hint={t(`hints.${key}`)}
            placeholder={t("unset")}
            error={Number.isNaN(edited.get(key)) ? t(isByteRate(key) ? "badSize" : "badNumber") : undefined}
            value={texts[key] ?? formatLimit(key, quota?.limits[key])}
            onChange={(text) => setTexts({ ...texts, [key]: text })}
          />
        ))}
      </div>
    </FormDialog>
  );
}
