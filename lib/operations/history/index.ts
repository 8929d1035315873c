import type { z } from "zod";
import { refusal } from "@/lib/contract/errors";
import type { seriesQuery } from "@/lib/contract/history";
import { RANGES } from "@/lib/contract/series";
import { toCsv } from "@/lib/history/csv";
import type { Context } from "../context";
import { operations } from "../implement";

function readSeries(input: z.output<typeof seriesQuery>, { services }: Context) {
  const { cluster, kind, name, range, to = Date.now(), from = to - RANGES[range] } = input;
  if (!services.monitors.has(cluster)) throw refusal("CLUSTER_NOT_FOUND", { cluster });
  return services.history.series(cluster, { kind, name }, from, to);
}

export const history = {
  series: operations.history.series.handler(({ input, context }) => readSeries(input, context)),

  csv: operations.history.csv.handler(async ({ input, context }) => {
    const name = [input.cluster, input.name, "history"]
      .filter(Boolean)
      .join("-")
      .replace(/[^\p{L}\p{N}._-]/gu, "_");
    return new File([toCsv(await readSeries(input, context))], `${name.slice(-200)}.csv`, {
      type: "text/csv",
    });
  }),
};
