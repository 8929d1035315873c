import { useTranslations } from "next-intl";
import { useState } from "react";
import { usePreferences } from "@/components/preferences/provider";
import { fromWallClock, toWallClock, zoneName } from "@/components/preferences/zone";
import { SelectField, TextField } from "@/components/ui/field";
import { useHydrated } from "@/components/ui/use-hydrated";

const KINDS = { from: ["latest", "earliest", "offset", "time"], to: ["none", "offset", "time"] } as const;
type Kind = (typeof KINDS)[keyof typeof KINDS][number];

const HOUR_MS = 3_600_000;

function kindOf(value: string): Kind {
  if (value === "latest" || value === "earliest") return value;
  return value === "" ? "none" : /^\d+$/.test(value) ? "offset" : "time";
}

interface PlaceFieldProps {
  end: keyof typeof KINDS;
  form: string;
  value: string;
  onEdit: (value: string) => void;
  onApply: (value: string) => void;
}

/** Where reading starts or ends. */
export function PlaceField({ end, form, value, onEdit, onApply }: PlaceFieldProps) {
  const t = useTranslations("messages.places");
  const { zone } = usePreferences();
  const hydrated = useHydrated();
  /** What is in the input while that is no place yet, such as half a date. */
  const [unfinished, setUnfinished] = useState<string>();
  const kind = kindOf(value);

  function choose(next: Kind) {
    setUnfinished(undefined);
    const now = Math.ceil(Date.now() / 1000) * 1000;
    if (next === "offset") onEdit("0");
    else if (next === "time") onEdit(new Date(end === "from" ? now - HOUR_MS : now).toJSON());
    else onApply(next === "none" ? "" : next);
  }

  function type(text: string) {
    const place = kind === "time" ? new Date(fromWallClock(text, zone)).toJSON() : /^\d+$/.exec(text)?.[0];
    setUnfinished(place ? undefined : text);
    if (place) onEdit(place);
  }

  return (
    <>
      <SelectField
        label={t(end)}
        className="w-28"
        value={kind}
        options={KINDS[end].map((option) => ({ value: option, label: t(`kinds.${option}`) }))}
        onChange={choose}
      />
      {kind === "offset" && (
        <div className="w-32">
          <TextField
            required
            form={form}
            label={t(`${end}Offset`)}
            inputMode="numeric"
            pattern="\d+"
            value={unfinished ?? value}
            onChange={type}
          />
        </div>
      )}
      {kind === "time" && hydrated && (
        <TextField
          required
          form={form}
          type="datetime-local"
          step={1}
          label={t(`${end}Time`, { zone: zoneName(zone) })}
          value={unfinished ?? toWallClock(Date.parse(value), zone)}
          onChange={type}
        />
      )}
    </>
  );
}
