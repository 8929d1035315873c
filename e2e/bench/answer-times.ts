import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { API_PREFIX } from "@/lib/contract/paths";
import { type Osprey, signIn } from "../support/osprey";
import { percentile, timeMs } from "./report";
import { CLUSTER } from "./watching";

const PAGES = {
  overview: "",
  topics: "/topics",
  groups: "/groups",
  brokers: "/brokers",
  topic: "/topics/topic-1",
  group: "/groups/group-1",
  health: "/brokers/health",
};
const CALLS = {
  ...PAGES,
  overview: "/overview",
  health: "/health",
  chart: "/history?kind=group&name=group-1",
};

const addresses = (kind: string, prefix: string, paths: Record<string, string>) =>
  Object.entries(paths).map(([name, path]) => ({
    name: `${kind}, ${name}`,
    path: `${prefix}/clusters/${CLUSTER}${path}`,
  }));

export const READS = [...addresses("REST", API_PREFIX, CALLS), ...addresses("Page", "", PAGES)];

/** Without it the reads would take a whole core, which no set of users does. */
const PAUSE_MS = 4;

export async function sessionCookie({ url, password }: Osprey) {
  return (await signIn(url, password)).headers.get("set-cookie")?.split(";")[0] ?? "";
}

export async function fetchWhole(url: string, cookie: string) {
  const response = await fetch(url, { headers: { cookie }, redirect: "error" });
  await response.arrayBuffer();
  assert.equal(response.status, 200, url);
}

/** Goes round all reads while samples are taken and stored, and gives the 95th percentile of each. */
export async function answerTimes(osprey: Osprey, durationMs: number) {
  const cookie = await sessionCookie(osprey);
  const times = READS.map((): number[] => []);
  for (const endMs = performance.now() + durationMs; performance.now() < endMs; ) {
    for (const [index, { path }] of READS.entries()) {
      times[index]?.push(await timeMs(() => fetchWhole(osprey.url + path, cookie)));
      await delay(PAUSE_MS);
    }
  }
  return times.map((values) => percentile(values, 0.95));
}
