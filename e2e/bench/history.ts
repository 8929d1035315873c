// Charts and database size with 30 days of history for 3,000 topics and 2,000 groups.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { RANGES, type Range } from "@/lib/contract/series";
import { openDatabase } from "@/lib/db/open";
import { startMariaDb } from "../support/mariadb";
import { type Osprey, startOsprey } from "../support/osprey";
import { fillHistory, SUBJECTS } from "./history-fill";

const CHARTS_PER_RANGE = 100;

function megabytesIn(folder: string, prefix = "") {
  const files = readdirSync(folder).filter((name) => name.startsWith(prefix));
  return files.reduce((total, name) => total + statSync(join(folder, name)).size, 0) / 1e6;
}

/** Each chart is of another subject, picked at random, so that none is served from a warm page. */
async function timeCharts({ api }: Osprey, range: Range) {
  const times: number[] = [];
  for (let chart = 0; chart < CHARTS_PER_RANGE; chart++) {
    const startedAt = performance.now();
    const series = await api.history.series({
      cluster: "local",
      range,
      ...SUBJECTS[randomInt(SUBJECTS.length)],
    });
    times.push(performance.now() - startedAt);
    const known = series.times.filter((_, index) => series.metrics.lag?.mean[index] != null);
    assert(known.length * (series.stepMs || 5000) > 0.9 * RANGES[range], `The ${range} chart lacks points`);
  }
  times.sort((a, b) => a - b);
  return [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]?.toFixed(0)).join(" / ");
}

async function measure(url: string, sizeOf: (server: Osprey) => number) {
  const server = await startOsprey({
    pages: false,
    env: { DATABASE_URL: url },
    args: ["--sample-interval", "5s"],
  });
  try {
    const [cluster] = (await server.api.clusters.list({})).items;
    await server.kill("SIGTERM");
    const database = await openDatabase({ dataDir: server.dataDir, url });
    const { coreShare, stallMs } = await fillHistory(database, cluster?.clusterId as string);
    await database.close();
    await server.start();

    const column: Record<string, string> = {
      "size, MB": sizeOf(server).toFixed(0),
      "recording, % of a core": (100 * coreShare).toFixed(2),
      "recording holds the thread, ms (99%)": stallMs.toFixed(0),
    };
    for (const range of Object.keys(RANGES) as Range[]) {
      column[`${range} chart, ms (median / 95% / worst)`] = await timeCharts(server, range);
    }
    return column;
  } finally {
    await server.stop();
  }
}

const sqlite = await measure("", ({ dataDir }) => megabytesIn(dataDir, "osprey.db"));
const mariadb = await startMariaDb();
try {
  const url = await mariadb.newDatabase();
  const maria = await measure(url, () => megabytesIn(join(mariadb.folder, "data", new URL(url).pathname)));
  console.table(
    Object.fromEntries(Object.keys(sqlite).map((row) => [row, { SQLite: sqlite[row], MariaDB: maria[row] }])),
  );
} finally {
  await mariadb.stop();
}
