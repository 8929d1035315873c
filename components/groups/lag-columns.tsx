import { useTranslations } from "next-intl";
import { bySize } from "@/components/table/local-table";
import type { Column } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import type { Lag } from "@/lib/contract/groups-lag";
import { STATUSES } from "@/lib/contract/groups-status";
import { StatusBadge } from "./status";

const QUALIFIERS = { sampled: false, estimate: "estimate", "at-least": "lowerBound" } as const;

export function LagAmount({ lag, lagIsUpperBound }: Pick<Lag, "lag" | "lagIsUpperBound">) {
  return <Amount value={lag} qualifier={lagIsUpperBound && "upperBound"} />;
}

export function TimeLag({ lagSeconds, lagSecondsBasis }: Pick<Lag, "lagSeconds" | "lagSecondsBasis">) {
  return <Amount value={lagSeconds} unit="seconds" qualifier={QUALIFIERS[lagSecondsBasis]} />;
}

export const LAG_SORTERS = {
  status: (row: Lag) => -STATUSES.indexOf(row.status),
  lag: (row: Lag) => bySize(row.lag),
  lagSeconds: (row: Lag) => row.lagSeconds,
  consumed: (row: Lag) => row.consumedPerSecond,
};

type LagKey = keyof typeof LAG_SORTERS;

/** Lag reads the same in every table, whether its rows are groups, topics or partitions. */
export function useLagColumns(): Record<LagKey, Column<Lag, LagKey>> {
  const t = useTranslations("lag");
  return {
    status: {
      header: t("status"),
      sort: "status",
      worstFirst: true,
      cell: (row) => <StatusBadge {...row} />,
    },
    lag: {
      header: t("lag"),
      meaning: t("lagMeaning"),
      sort: "lag",
      numeric: true,
      cell: (row) => <LagAmount {...row} />,
    },
    lagSeconds: {
      header: t("timeLag"),
      meaning: t("timeLagMeaning"),
      sort: "lagSeconds",
      numeric: true,
      from: "medium",
      cell: (row) => <TimeLag {...row} />,
    },
    consumed: {
      header: t("consumed"),
      sort: "consumed",
      numeric: true,
      from: "wide",
      cell: (row) => <Amount value={row.consumedPerSecond} unit="rate" />,
    },
  };
}
