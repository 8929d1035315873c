import { useTranslations } from "next-intl";
import { useState } from "react";
import { CHOICES } from "@/components/preferences/choices";
import { usePreferences } from "@/components/preferences/provider";
import { fromWallClock, zoneName } from "@/components/preferences/zone";
import { SelectField, TextField } from "./field";

/** A date and time with its zone beside it. The value is in UTC, and undefined while it is incomplete. */
export function useTimeField() {
  const t = useTranslations("offsets");
  const [text, setText] = useState("");
  const [zone, setZone] = useState(usePreferences().zone);
  const value: string | undefined = new Date(fromWallClock(text, zone)).toJSON() ?? undefined;
  const zones = CHOICES.zone.map((value) => ({ value, label: zoneName(value) }));
  const field = (
    <div className="grid gap-4 sm:grid-cols-[3fr_2fr]">
      <TextField
        label={t("datetime")}
        type="datetime-local"
        step="1"
        max="9999-12-31T23:59"
        hint={value}
        value={text}
        onChange={setText}
      />
      <SelectField label={t("zone")} value={zone} options={zones} onChange={setZone} />
    </div>
  );
  return { value, field };
}
