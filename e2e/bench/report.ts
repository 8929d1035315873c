export interface Plan {
  runs: number;
  /** An amount of work at the scale asked for. */
  scaled(amount: number): number;
}

/** A rate is better when higher, anything else when lower. */
export type Unit = "ms" | "s" | "MB" | "% of a core" | `${string}/s`;

/** One comparison, with every measurement of both sides. */
export interface Row {
  work: string;
  unit: Unit;
  osprey: number[];
  /** Absent where Osprey is held to a limit instead. */
  peer?: number[];
  /** The least advantage over the peer or, without one, the limit. */
  target?: number;
}

export type Scenario = (plan: Plan) => Promise<Row[]>;

const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function percentile(values: number[], share: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)] as number, sorted[Math.ceil(place)] as number];
  return below + (above - below) * (place % 1);
}

export const median = (values: number[]) => percentile(values, 0.5);

export async function timeMs(work: () => Promise<unknown>) {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

export async function repeat<Result>(runs: number, measure: (run: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  return results;
}

function withSpread(values: number[], unit: string) {
  const spread = ` (${figure.format(Math.min(...values))}–${figure.format(Math.max(...values))})`;
  return `${figure.format(median(values))}${unit.startsWith("%") ? "" : " "}${unit}${values.length > 1 ? spread : ""}`;
}

function cellsOf({ work, unit, osprey, peer, target }: Row) {
  const verdict = (text: string, isMet: boolean) =>
    target === undefined ? "" : isMet ? text : `${text}: **short**`;
  if (!peer)
    return [
      work,
      withSpread(osprey, unit),
      "",
      "",
      verdict(`under ${target}`, median(osprey) < Number(target)),
    ];
  const advantage = (median(peer) / median(osprey)) ** (unit.endsWith("/s") ? -1 : 1);
  const judged = verdict(`${target}×`, advantage >= Number(target));
  return [work, withSpread(osprey, unit), withSpread(peer, unit), `${figure.format(advantage)}×`, judged];
}

export function markdownTable(rows: Row[]) {
  return [
    ["Work", "Osprey", "Peer", "Advantage", "Target"],
    ["---", "---:", "---:", "---:", "---"],
    ...rows.map(cellsOf),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
