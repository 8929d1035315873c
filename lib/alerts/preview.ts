import { setImmediate as nextTurn } from "node:timers/promises";
import type { Condition, Preview } from "@/lib/contract/alert-rules";
import { hasHistory, RULE_TYPES } from "@/lib/contract/alert-types";
import { refusal } from "@/lib/contract/errors";
import { compilePatterns } from "@/lib/contract/patterns";
import type { History } from "@/lib/history/history";
import type { Points } from "@/lib/history/points";
import { TIERS } from "@/lib/history/tiers";
import { nameMatcher, TESTS } from "./conditions";
import { type Observation, signalTables } from "./signals";

const MINUTES = TIERS[1];
const MAX_EXAMINED = 200;
const MAX_LISTED = 100;
const SUBJECTS_PER_READ = 4;

type Episode = Pick<Preview["items"][number], "firedAt" | "resolvedAt">;

/** When a condition would have fired and resolved on one subject's series. A gap restarts its duration. */
export function episodesIn({ times, columns }: Points, condition: Condition): Episode[] {
  const { signal, holds } = TESTS[condition.type];
  const column = columns.get(signal);
  const episodes: Episode[] = [];
  let since: number | undefined;
  times.forEach((time, index) => {
    const [mean = Number.NaN, peak] = [column?.mean[index], column?.peak[index]];
    if (time - (times[index - 1] ?? time) > 2 * MINUTES.stepMs) since = undefined;
    if (Number.isNaN(mean)) return;
    const last = episodes.at(-1);
    const firing = last?.resolvedAt === null;
    // The mean of two statuses is no status.
    if (holds(mean, condition) && (signal !== "status" || mean === peak)) {
      since ??= time;
      if (!firing && time - since >= condition.durationSeconds * 1000)
        episodes.push({ firedAt: time, resolvedAt: null });
    } else {
      since = undefined;
      if (firing) last.resolvedAt = time;
    }
  });
  return episodes;
}

/** Overlapping episodes become one, as the topics of a summed rule are one alert. */
function merged(episodes: Episode[]): Episode[] {
  const result: Episode[] = [];
  const endOf = ({ resolvedAt }: Episode) => resolvedAt ?? Number.POSITIVE_INFINITY;
  for (const episode of episodes.toSorted((a, b) => a.firedAt - b.firedAt)) {
    const last = result.at(-1);
    if (!last || endOf(last) < episode.firedAt) result.push({ ...episode });
    else if (endOf(episode) > endOf(last)) last.resolvedAt = episode.resolvedAt;
  }
  return result;
}

/** The names that the condition covers, those for which it holds first, then by their figure. */
function candidates(condition: Condition, observation: Observation): string[] {
  const { signal, holds } = TESTS[condition.type];
  // The last good snapshot still tells the names while the cluster is down.
  const { names, metrics } = signalTables({ ...observation, problem: null })[RULE_TYPES[condition.type].kind];
  const covers = nameMatcher(condition);
  const direction = holds(Number.MAX_VALUE, condition) ? -1 : 1;
  return names
    .map((name, row) => ({ name, value: metrics[signal]?.[row] ?? Number.NaN }))
    .filter(({ name }) => covers(name))
    .sort(
      (a, b) =>
        Number(holds(b.value, condition)) - Number(holds(a.value, condition)) ||
        direction * (a.value - b.value),
    )
    .map(({ name }) => name);
}

/** What a rule would have fired over the last day of stored history. */
export async function preview(
  condition: Condition,
  observations: Observation[],
  history: History,
): Promise<Preview> {
  const to = Date.now();
  const from = to - MINUTES.keepMs;
  const { kind } = RULE_TYPES[condition.type];
  if (!hasHistory(kind)) throw refusal("NO_PREVIEW");
  const watched = observations.filter(({ cluster }) => compilePatterns(condition.clusters)(cluster));
  const result: Preview = { from, to, matching: 0, examined: 0, items: [], total: 0 };

  for (const observation of watched) {
    const { cluster } = observation;
    const matching = candidates(condition, observation);
    const examined = matching.slice(0, Math.ceil(MAX_EXAMINED / watched.length));
    const items: Preview["items"] = [];
    for (let first = 0; first < examined.length; first += SUBJECTS_PER_READ) {
      const subjects = examined.slice(first, first + SUBJECTS_PER_READ).map((name) => ({ kind, name }));
      const series = await history.read(cluster, subjects, MINUTES, from, to);
      subjects.forEach(({ name }, index) => {
        for (const episode of episodesIn(series[index] as Points, condition))
          items.push({ cluster, name, ...episode });
      });
      await nextTurn();
    }
    const summed =
      TESTS[condition.type].summed && merged(items).map((episode) => ({ cluster, ...episode, name: "" }));
    result.items = result.items.concat(summed ?? items);
    result.matching += matching.length;
    result.examined += examined.length;
  }
  const latest = result.items.toSorted((a, b) => b.firedAt - a.firedAt).slice(0, MAX_LISTED);
  return { ...result, items: latest, total: result.items.length };
}
