import { Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import type { ConnectorSetting } from "@/lib/contract/connectors";

/** Null is a stored secret that stays as it is. */
export type Draft = Record<string, string | null>;

/** The dialog has fields of its own for these. */
const OWN_FIELDS = ["name", "connector.class"];
const MAX_HELP_LENGTH = 240;

interface SettingFieldsProps {
  draft: Draft;
  /** The stored settings, which tell what is secret. */
  saved: Draft;
  settings: ConnectorSetting[];
  onChange: (draft: Draft) => void;
}

function Choices({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      {[...new Set(values)].map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

/** A field for each setting that is set, or that the worker has asked for. */
export function SettingFields({ draft, saved, settings, onChange }: SettingFieldsProps) {
  const t = useTranslations("connectors.form");
  const id = useId();
  const [adding, setAdding] = useState("");
  const [shown, setShown] = useState<string[]>([]);
  const byName = new Map(settings.map((setting) => [setting.name, setting]));
  const asked = settings
    .filter(({ required, errors }) => required || errors.length > 0)
    .map(({ name }) => name);
  // Fields keep their place while the worker's answers come and go.
  const names = [...new Set([...shown, ...Object.keys(draft), ...asked])].filter(
    (name) => !OWN_FIELDS.includes(name),
  );
  if (names.length !== shown.length) setShown(names);

  function remove(name: string) {
    const { [name]: _, ...rest } = draft;
    setShown(shown.filter((one) => one !== name));
    onChange(rest);
  }
  function add() {
    if (adding.trim()) setShown([...shown, adding.trim()]);
    setAdding("");
  }

  return (
    <>
      {names.map((name, index) => {
        const { secret, help = "", errors = [], choices = [], default: fallback } = byName.get(name) ?? {};
        const isSecret = secret || saved[name] === null;
        return (
          <div key={name} className="grid grid-cols-[1fr_auto] gap-1">
            <TextField
              label={name}
              type={isSecret ? "password" : "text"}
              autoComplete={isSecret ? "new-password" : "off"}
              list={id + index}
              placeholder={draft[name] === null ? t("stored") : (fallback ?? undefined)}
              hint={help.length > MAX_HELP_LENGTH ? `${help.slice(0, MAX_HELP_LENGTH)}…` : help || undefined}
              error={errors.join(" ") || undefined}
              value={draft[name] ?? ""}
              onChange={(value) =>
                onChange({ ...draft, [name]: value === "" && saved[name] === null ? null : value })
              }
            />
            <Button
              variant="ghost"
              icon={X}
              label={t("remove", { name })}
              className="mt-6.5"
              onClick={() => remove(name)}
            />
            <Choices id={id + index} values={choices} />
          </div>
        );
      })}
      <div className="grid grid-cols-[1fr_auto] items-end gap-2 border-t pt-4">
        <TextField
          label={t("add")}
          list={id}
          value={adding}
          onChange={setAdding}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            add();
          }}
        />
        <Button icon={Plus} disabled={!adding.trim()} onClick={add}>
          {t("addAction")}
        </Button>
        <Choices
          id={id}
          values={settings
            .toSorted((a, b) => Number(b.important) - Number(a.important))
            .flatMap(({ name }) => (names.includes(name) || OWN_FIELDS.includes(name) ? [] : name))}
        />
      </div>
    </>
  );
}
