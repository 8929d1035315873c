import type { Condition } from "@/lib/contract/alert-rules";
import { hasNames, RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import { STATUSES, type Status } from "@/lib/contract/groups-status";
import { compilePatterns } from "@/lib/contract/patterns";
import type { Signal } from "@/lib/history/sample";
import type { SignalTables } from "./signals";

interface Test {
  signal: Signal;
  holds: (value: number, condition: Condition) => boolean;
  /** One alert for all matching topics: a dead broker touches thousands. */
  summed?: true;
}

const above: Test["holds"] = (value, { threshold }) => value > (threshold ?? 0);
const any: Test["holds"] = (value) => value > 0;

/** The same tests serve live samples and the preview on stored history. */
export const TESTS: Record<RuleType, Test> = {
  lag: { signal: "lag", holds: above },
  "time-lag": { signal: "lagSeconds", holds: above },
  status: { signal: "status", holds: (value, { statuses }) => statuses.includes(STATUSES[value] as Status) },
  "data-loss": { signal: "secondsUntilLoss", holds: (value, { threshold }) => value <= (threshold ?? 0) },
  "broker-down": { signal: "down", holds: any },
  "cluster-unreachable": { signal: "down", holds: any },
  "offline-partitions": { signal: "offlinePartitions", holds: any, summed: true },
  "under-replicated": { signal: "underReplicated", holds: any, summed: true },
  "silent-topic": { signal: "messagesIn", holds: (value) => value === 0 },
  "disk-use": { signal: "diskPercent", holds: above },
  "connector-failed": { signal: "down", holds: any },
  "connect-unreachable": { signal: "down", holds: any },
};

export const nameMatcher = ({ type, names }: Condition) =>
  compilePatterns(hasNames(RULE_TYPES[type].kind) ? names : "*");

export interface Breach {
  value: number;
  /** The topics that a summed value comes from. */
  topics?: string[];
}

/** Why a condition does not hold for a name. Nothing changes while that is `unknown`. */
export type Absence = "unknown" | "recovered" | "gone" | "rule-changed";

const rowIndexes = new WeakMap<string[], Map<string, number>>();

function rowOf(names: string[], name: string) {
  if (!rowIndexes.has(names)) rowIndexes.set(names, new Map(names.map((each, row) => [each, row])));
  return rowIndexes.get(names)?.get(name);
}

/** The names for which a condition holds right now, and what became of any other. */
export function check(condition: Condition, tables: SignalTables) {
  const { signal, holds, summed } = TESTS[condition.type];
  const { names, metrics, doubtful, complete } = tables[RULE_TYPES[condition.type].kind];
  const values = metrics[signal] ?? [];
  const covers = nameMatcher(condition);

  let breaches = new Map<string, Breach>();
  values.forEach((value, row) => {
    const name = names[row] as string;
    if (holds(value, condition) && covers(name)) breaches.set(name, { value });
  });
  if (summed && breaches.size > 0) {
    const value = [...breaches.values()].reduce((sum, breach) => sum + breach.value, 0);
    breaches = new Map([["", { value, topics: [...breaches.keys()] }]]);
  }

  function absenceOf(name: string): Absence {
    if (summed) return complete ? "recovered" : "unknown";
    if (!covers(name)) return "rule-changed";
    const row = rowOf(names, name);
    if (row === undefined) return complete ? "gone" : "unknown";
    return doubtful[row] || Number.isNaN(values[row]) ? "unknown" : "recovered";
  }
  return { breaches, absenceOf };
}
