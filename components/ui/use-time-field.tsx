import { useTranslations } from "next-intl";
import { useState } from "react";
import { SelectField, TextField } from "./field";

/** A date and time with its zone beside it. The value is in UTC, and undefined while it is incomplete. */
export function useTimeField() {
  const t = useTranslations("offsets");
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [text, setText] = useState("");
  const [zone, setZone] = useState(ownZone);
  const time = new Date(zone === "UTC" ? `${text}Z` : text);
  const value = text && !Number.isNaN(time.getTime()) ? time.toISOString() : undefined;
  const zones = [...new Set([ownZone, "UTC"])].map((name) => ({ value: name, label: name }));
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
