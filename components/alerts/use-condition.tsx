import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CheckboxGroup, SelectField, TextField } from "@/components/ui/field";
import { useCountField, useSecondsField } from "@/components/ui/use-number-field";
import type { Condition } from "@/lib/contract/alert-rules";
import { hasNames, RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import { STATUSES } from "@/lib/contract/groups-status";
import { PatternField } from "./pattern-field";

export const WEEK_SECONDS = 7 * 86_400;

const TYPES = Object.keys(RULE_TYPES) as RuleType[];
const WATCHABLE = STATUSES.filter((status) => status !== "unknown");

const NEW_CONDITION: Condition = {
  type: "time-lag",
  clusters: "*",
  names: "*",
  threshold: null,
  statuses: ["stalled"],
  durationSeconds: 60,
};

/** The part of the rule form that says when to fire. The condition is undefined while a field is wrong. */
export function useCondition(initial = NEW_CONDITION): {
  condition: Condition | undefined;
  fields: ReactNode;
} {
  const t = useTranslations("alertRules");
  const tLag = useTranslations("lag");
  const [type, setType] = useState(initial.type);
  const [clusters, setClusters] = useState(initial.clusters);
  const [names, setNames] = useState(initial.names);
  const [statuses, setStatuses] = useState(initial.statuses);
  const duration = useSecondsField([0, WEEK_SECONDS], initial.durationSeconds);

  // A field for each unit, so that a change of type never reads 300 seconds as 300 percent.
  const given = { [RULE_TYPES[initial.type].unit ?? ""]: initial.threshold };
  const thresholds = {
    records: useCountField([0, Number.MAX_SAFE_INTEGER], given.records ?? 10_000),
    seconds: useSecondsField([0, 52 * WEEK_SECONDS], given.seconds ?? 300),
    percent: useCountField([0, 99], given.percent ?? 85),
  };
  const { kind, unit } = RULE_TYPES[type];
  const threshold = unit && thresholds[unit].value;
  const isStatus = type === "status";
  const condition =
    threshold === undefined || duration.value === undefined || (isStatus && statuses.length === 0)
      ? undefined
      : {
          type,
          clusters,
          names: hasNames(kind) ? names : "*",
          threshold,
          statuses: isStatus ? statuses : [],
          durationSeconds: duration.value,
        };

  const fields = (
    <>
      <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
        <SelectField
          label={t("type")}
          value={type}
          options={TYPES.map((value) => ({ value, label: t(`types.${value}`) }))}
          onChange={setType}
        />
        {unit && (
          <TextField
            required
            label={t(`thresholds.${type === "data-loss" ? type : unit}`)}
            {...thresholds[unit].field}
          />
        )}
        <TextField required label={t("duration")} {...duration.field} />
      </div>
      {isStatus && (
        <CheckboxGroup
          label={t("statuses")}
          values={statuses}
          options={WATCHABLE.map((value) => ({ value, label: tLag(`statuses.${value}`) }))}
          onChange={setStatuses}
        />
      )}
      <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
        {hasNames(kind) && <PatternField label={t(`names.${kind}`)} value={names} onChange={setNames} />}
        <PatternField label={t("clusters")} value={clusters} onChange={setClusters} />
      </div>
    </>
  );
  return { condition, fields };
}
