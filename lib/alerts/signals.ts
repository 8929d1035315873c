import { isFailed, partsOf } from "@/lib/connect/failures";
import type { ConnectReading } from "@/lib/connect/watch";
import type { RuleKind } from "@/lib/contract/alert-types";
import type { ClusterProblem } from "@/lib/contract/clusters";
import { STATUSES } from "@/lib/contract/groups-status";
import { SERIES_KINDS } from "@/lib/contract/series";
import type { HistorySample, Signal } from "@/lib/history/sample";
import type { Broker, Group, Snapshot, Topic } from "@/lib/monitor/snapshot";

/** What one attempt to sample a cluster found. */
export interface Observation {
  cluster: string;
  time: number;
  /** The last good one, which says nothing about the present while there is a problem. */
  snapshot: Snapshot | null;
  problem: ClusterProblem | null;
  intervalMs: number;
  /** Undefined if the cluster has no Kafka Connect. */
  connect?: ConnectReading | undefined;
}

/** The figures that rules compare, for every subject of one kind. NaN is unknown. */
export interface SignalTable {
  names: string[];
  metrics: Partial<Record<Signal, number[]>>;
  /** The subject's figures may be too low: they can raise an alert, but not end one. */
  doubtful: boolean[];
  /** A subject that is not in the table does not exist. */
  complete: boolean;
}
export type SignalTables = Record<RuleKind, SignalTable>;

type Readers<Subject> = Partial<Record<Signal, (subject: Subject) => number>>;

const GROUP: Readers<Group> = {
  lag: ({ figures }) => figures.provenLag,
  lagSeconds: ({ figures }) => figures.provenLagSeconds,
  status: ({ figures }) => STATUSES.indexOf(figures.status),
  secondsUntilLoss: ({ figures: { reason, secondsUntilLoss } }) => {
    if (reason.code === "lost") return 0;
    return Number.isNaN(secondsUntilLoss) ? Number.POSITIVE_INFINITY : secondsUntilLoss;
  },
};

const TOPIC: Readers<Topic> = {
  // Kafka's own topics are often silent, and rightly so.
  messagesIn: ({ internal, messagesIn }) => (internal ? Number.NaN : messagesIn),
  offlinePartitions: (topic) => topic.offlinePartitions,
  underReplicated: (topic) => topic.underReplicatedPartitions,
};

const BROKER: Readers<Broker> = {
  down: ({ state }) => Number(state !== "up"),
  diskPercent: ({ disk }) => (disk ? disk.used * 100 : Number.NaN),
};

function isInDoubt({ figures: { incomplete, reason }, offsetsOnly }: Group) {
  // A probe will settle what may be markers, as after a restart, unless the cluster lets us read nothing.
  if (reason.code === "maybe-markers" && !offsetsOnly) return true;
  return incomplete || reason.code === "unavailable" || reason.code === "measuring";
}

function tableOf<Subject>(
  subjects: Subject[],
  names: string[],
  readers: Readers<Subject>,
  complete: boolean,
) {
  const columns = Object.entries(readers).map(([signal, read]) => [signal, subjects.map(read)]);
  return { names, metrics: Object.fromEntries(columns), doubtful: [], complete } satisfies SignalTable;
}

function connectTables(reading: ConnectReading | undefined): Pick<SignalTables, "connector" | "connect"> {
  const isKnown = !reading || (reading.sampledAt !== null && !reading.problem);
  const statuses = reading && isKnown ? Array.from(reading.connectors.values(), ({ status }) => status) : [];
  const names = statuses.map(({ name }) => name);
  const down = ({ problem }: ConnectReading) => (problem ? 1 : isKnown ? 0 : Number.NaN);
  return {
    connect: tableOf(reading ? [reading] : [], reading ? [""] : [], { down }, true),
    connector: {
      ...tableOf(statuses, names, { down: (status) => partsOf(status).filter(isFailed).length }, isKnown),
      // A task that is on its way back may fail again at once.
      doubtful: statuses.map((status) =>
        partsOf(status).some(({ state }) => /RESTARTING|UNASSIGNED/.test(state)),
      ),
    },
  };
}

export function signalTables({ snapshot, problem, connect }: Observation): SignalTables {
  const present = problem ? null : snapshot;
  const brokers = [...(present?.brokers ?? [])];
  const topics = present?.topics ?? new Map<string, Topic>();
  const groups = present?.groups ?? new Map<string, Group>();
  const known = present !== null;
  return {
    ...connectTables(connect),
    cluster: tableOf([problem], [""], { down: (found) => Number(found !== null) }, true),
    broker: tableOf(
      brokers,
      brokers.map(({ id }) => String(id)),
      BROKER,
      known,
    ),
    topic: tableOf([...topics.values()], [...topics.keys()], TOPIC, known),
    group: {
      ...tableOf([...groups.values()], [...groups.keys()], GROUP, known && !present.groupsIncomplete),
      doubtful: [...groups.values()].map(isInDoubt),
    },
  };
}

/**
 * Adds to a sample what the preview of a rule needs beyond the charts' metrics. Both list a snapshot's
 * subjects in its own order. A failed attempt records only that the cluster was down.
 */
export function withRuleSignals(sample: HistorySample, observation: Observation): HistorySample {
  const signals = signalTables(observation);
  if (observation.problem) return { ...sample, time: observation.time, tables: signals };
  const tables = { ...sample.tables };
  for (const kind of SERIES_KINDS) {
    tables[kind] = { ...tables[kind], metrics: { ...signals[kind].metrics, ...tables[kind].metrics } };
  }
  return { ...sample, tables, marks: observation.snapshot?.marks };
}
