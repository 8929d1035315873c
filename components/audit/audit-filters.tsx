import { useTranslations } from "next-intl";
import { usePreferences } from "@/components/preferences/provider";
import { fromWallClock, toWallClock, type Zone } from "@/components/preferences/zone";
import { Input, Select } from "@/components/ui/field";
import { useHydrated } from "@/components/ui/use-hydrated";
import { type AuditState, RESULTS } from "./reads";

/** The start of a day, or of one after it. A day's length varies, so the date moves and not the time. */
function midnight(day: string, daysLater: number, zone: Zone) {
  const time = fromWallClock(toWallClock(Date.parse(day) + daysLater * 86_400_000, "utc"), zone);
  return time > 0 ? time : null;
}

export function AuditFilters({
  state,
  onChange,
}: {
  state: AuditState;
  onChange: (change: Partial<AuditState>) => void;
}) {
  const t = useTranslations("audit");
  const { zone } = usePreferences();
  const hydrated = useHydrated();
  const results = RESULTS.map((value) => ({ value, label: t(`results.${value}`) }));
  return (
    <>
      <Select
        aria-label={t("outcome")}
        value={state.result ?? ""}
        options={[{ value: "" as const, label: t("anyOutcome") }, ...results]}
        onChange={(result) => onChange({ result: result || null, page: 1 })}
      />
      {(["from", "to"] as const).map((end, daysLater) => {
        const time = state[end];
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: Input is the control
          <label key={`${end} ${hydrated} ${zone}`} className="flex items-center gap-2 text-muted">
            {t(end)}
            {/* Uncontrolled, since a year that is half typed is no time yet. */}
            <Input
              type="date"
              className="text-ink"
              defaultValue={hydrated && time ? toWallClock(time - daysLater, zone).slice(0, 10) : ""}
              onChange={({ target }) => onChange({ [end]: midnight(target.value, daysLater, zone), page: 1 })}
            />
          </label>
        );
      })}
    </>
  );
}
