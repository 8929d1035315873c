import { createContext, Script } from "node:vm";
import { refusal } from "@/lib/contract/errors";
import type { ScanProgress, Selection } from "@/lib/contract/messages-fields";
import type { DecodedRecord } from "../decode/decoder";
import { containing, findingText } from "./text";

const TIME_LIMIT_SECONDS = 10;

/** Text that every match holds in its key, its value or a header. */
export interface Literal {
  text: string;
  ignoreCase: boolean;
}

export interface Condition {
  holds(record: DecodedRecord): boolean;
  literals: Literal[];
}

export interface Filter {
  keep(records: DecodedRecord[]): DecodedRecord[];
  literals: Literal[];
  undecided: ScanProgress["undecided"];
}

let timed: ((work: () => DecodedRecord[]) => DecodedRecord[]) | undefined;

/** Nested CEL loops can run for hours, and only a script can be interrupted. The script is this fixed call. */
function makeTimed(): NonNullable<typeof timed> {
  const [script, context] = [new Script("work()"), createContext()];
  return (work) => {
    try {
      return script.runInContext(Object.assign(context, { work }), { timeout: TIME_LIMIT_SECONDS * 1000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw refusal("FILTER_TOO_SLOW", { seconds: TIME_LIMIT_SECONDS });
    } finally {
      context.work = undefined;
    }
  };
}

export type FilterText = Partial<Pick<Selection, "contains" | "regex" | "cel" | "ignoreCase">>;

/** Undefined when everything matches. The engines load on first use. */
export async function compileFilter(text: FilterText): Promise<Filter | undefined> {
  const { contains, regex, cel, ignoreCase = false } = text;
  const conditions: Condition[] = [];
  if (contains) conditions.push(containing({ text: contains, ignoreCase }));
  if (regex) {
    const { compileRegex, literalsOfRegex } = await import("./regex");
    const pattern = compileRegex(regex, ignoreCase);
    conditions.push({
      holds: findingText((shown) => pattern.test(shown)),
      literals: literalsOfRegex(regex, ignoreCase),
    });
  }
  if (cel?.trim()) {
    const { compileCel } = await import("./cel");
    conditions.push(
      compileCel(cel, (reason) => {
        filter.undecided = { reason, ...filter.undecided, count: (filter.undecided?.count ?? 0) + 1 };
      }),
    );
  }
  if (conditions.length === 0) return undefined;

  const keep = (records: DecodedRecord[]) =>
    records.filter((record) => conditions.every((condition) => condition.holds(record)));
  const filter: Filter = {
    keep(records) {
      if (records.length === 0 || !(regex || cel)) return keep(records);
      timed ??= makeTimed();
      return timed(() => keep(records));
    },
    literals: conditions.flatMap(({ literals }) => literals),
    undecided: null,
  };
  return filter;
}
