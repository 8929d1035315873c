import type { z } from "zod";
import type { seriesQuery } from "@/lib/contract/history";
import { RANGES } from "@/lib/contract/series";
import { toCsv } from "@/lib/history/csv";
import type { Part } from "@/lib/history/sum";
import { hasAccess } from "../access";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";
import { narrowedSeries } from "./narrowed";

async function readSeries(input: z.output<typeof seriesQuery>, context: Context) {
  const { cluster, kind, name, range, to = Date.now(), from = to - RANGES[range] } = input;
  const monitor = monitorOf(context, cluster);
  const read = (parts?: Part[]) => context.services.history.series(cluster, { kind, name }, from, to, parts);
  if (hasAccess(context, { cluster })) return read();
  return narrowedSeries(context, monitor, { kind, name }, read);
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
