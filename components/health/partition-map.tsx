import clsx from "clsx";
import { LayoutGrid } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useLive } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/field";
import type { Tone } from "@/components/ui/tone";
import type { MapRow, ReplicaState, Troubles } from "@/lib/contract/health";
import { mapParams, mapRead } from "./reads";

/** Worst first. */
export const TROUBLE_TONES: Record<keyof Troubles, Tone> = {
  offline: "critical",
  underMinIsr: "critical",
  underReplicated: "warning",
  sharedRack: "warning",
  notPreferred: "info",
};

const CHIP = "inline-flex h-5 min-w-5 items-center justify-center rounded-sm border px-1 text-xs";

/** They differ in fill and line too, so that colour does not carry the state alone. */
const CHIP_STYLES: Record<ReplicaState, string> = {
  leader: "border-series-1 bg-series-1 font-medium text-surface",
  follower: "border-line-strong text-muted",
  copying: "border-accent border-dotted text-accent",
  "out-of-sync": "border-warning border-dashed bg-warning/8 text-warning",
  offline: "border-critical bg-critical/8 text-critical line-through",
};

export function PartitionMap() {
  const t = useTranslations();
  const [state, setState] = useQueryStates(mapParams);
  const query = useLive(mapRead(useClusterName(), state));
  const filters = (
    <>
      <Checkbox
        label={t("health.onlyTroubled")}
        checked={state.onlyTroubled}
        onChange={(onlyTroubled) => setState({ onlyTroubled, page: 1 })}
      />
      <span className="flex flex-wrap gap-1.5">
        {(Object.keys(CHIP_STYLES) as ReplicaState[]).map((kind) => (
          <span key={kind} className={clsx(CHIP, CHIP_STYLES[kind])}>
            {t(`health.replicaStates.${kind}`)}
          </span>
        ))}
      </span>
    </>
  );
  return (
    <ListCard
      query={query}
      state={state}
      onChange={setState}
      searchLabel={t("topics.search")}
      countLabel={(count) => t("topics.count", { count })}
      filters={filters}
      empty={
        <EmptyState
          icon={LayoutGrid}
          title={t(state.onlyTroubled ? "health.noTrouble" : "health.noTopics")}
        />
      }
      rowKey={(row) => row.topic}
      columns={[
        {
          header: t("topics.topic"),
          sort: "name",
          grow: true,
          cell: (row) => <NameLink kind="topic" name={row.topic} />,
        },
        {
          header: t("brokers.state"),
          sort: "trouble",
          worstFirst: true,
          cell: (row) => <WorstTrouble {...row.troubles} />,
        },
        ...(query.data?.brokers ?? []).map((id) => ({
          header: t("brokers.name", { id: String(id) }),
          cell: (row: MapRow) => <Replicas cell={row.cells.find(({ broker }) => broker === id)} />,
        })),
      ]}
    />
  );
}

function WorstTrouble(troubles: Troubles) {
  const t = useTranslations("health");
  const kind = (Object.keys(TROUBLE_TONES) as (keyof Troubles)[]).find((each) => troubles[each] > 0);
  if (!kind) return <span className="text-faint">{t("healthy")}</span>;
  return <Badge tone={TROUBLE_TONES[kind]}>{t(`badges.${kind}`, { count: troubles[kind] })}</Badge>;
}

function Replicas({ cell }: { cell: MapRow["cells"][number] | undefined }) {
  const t = useTranslations("health");
  const { replicas = [], total = 0 } = cell ?? {};
  return (
    <span className="flex w-48 flex-wrap items-center gap-1 py-1">
      {replicas.map(({ partition, state }) => (
        <span
          key={partition}
          title={t("replica", { partition: String(partition), state: t(`replicaStates.${state}`) })}
          className={clsx(CHIP, CHIP_STYLES[state])}
        >
          {partition}
        </span>
      ))}
      {total > replicas.length && (
        <span className="text-faint text-xs">{t("more", { count: total - replicas.length })}</span>
      )}
    </span>
  );
}
