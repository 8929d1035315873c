import { expect, test } from "vitest";
import { simulate } from "./testing/simulation";

const SEEDS = 60;
/** An unwritten sector that ends among the leading zeros of the next batch. */
const TELLING_SEEDS = [338];

test("power cuts, torn writes and full disks lose, double and revive nothing", async () => {
  const runs = [];
  for (const seed of [...Array(SEEDS).keys(), ...TELLING_SEEDS]) runs.push(await simulate(seed));

  for (const event of ["powerCuts", "kills", "fullDisks", "commits"]) {
    expect(
      runs.reduce((total, run) => total + run[event], 0),
      event,
    ).toBeGreaterThan(SEEDS);
  }
});

test("nor do three brokers that are also stopped, paused, wiped and reassigned, whose replicas end up identical", async () => {
  const runs = [];
  for (let seed = 0; seed < 25; seed++) runs.push(await simulate(seed, 3));

  for (const event of ["powerCuts", "stops", "pauses", "wipes", "moves", "commits"]) {
    expect(
      runs.reduce((total, run) => total + run[event], 0),
      event,
    ).toBeGreaterThan(0);
  }
});
