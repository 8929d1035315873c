import { useTranslations } from "next-intl";
import { Input, Select } from "@/components/ui/field";
import { useHydrated } from "@/components/ui/use-hydrated";
import { type AuditState, RESULTS } from "./reads";

/** In the browser's time zone, as a date field spells it. */
const dayOf = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10);

function midnight(day: string, daysLater: number) {
  const date = new Date(`${day}T00:00`);
  const time = date.setDate(date.getDate() + daysLater);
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
          <label key={`${end} ${hydrated}`} className="flex items-center gap-2 text-muted">
            {t(end)}
            {/* Uncontrolled, since a year that is half typed is no time yet. */}
            <Input
              type="date"
              className="text-ink"
              defaultValue={hydrated && time ? dayOf(time - daysLater) : ""}
              onChange={({ target }) => onChange({ [end]: midnight(target.value, daysLater), page: 1 })}
            />
          </label>
        );
      })}
    </>
  );
}
