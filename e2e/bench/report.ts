export interface Plan {
  runs: number;
  /** An amount of work at the scale asked for. */
  scaled(amount: number): number;
}

/** One comparison, with every measurement of both sides. */
export interface Row {
  work: string;
  /** A rate is better when higher, anything else when lower. */
  unit: "ms" | "s" | "MB" | "records/s";
  osprey: number[];
  kafka: number[];
}

export type Scenario = (plan: Plan) => Promise<Row[]>;

const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

function withSpread(values: number[], unit: string) {
  const spread = ` (${figure.format(Math.min(...values))}–${figure.format(Math.max(...values))})`;
  return `${figure.format(median(values))} ${unit}${values.length > 1 ? spread : ""}`;
}

export function markdownTable(rows: Row[]) {
  const lines = rows.map(({ work, unit, osprey, kafka }) => {
    const ratio = median(osprey) / median(kafka);
    const advantage = unit.endsWith("/s") ? ratio : 1 / ratio;
    return [work, withSpread(osprey, unit), withSpread(kafka, unit), `${advantage.toFixed(2)}×`];
  });
  return [["Work", "Osprey", "Apache Kafka", "Osprey's advantage"], ["---", "---:", "---:", "---:"], ...lines]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
