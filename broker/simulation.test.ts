import { expect, test } from "vitest";
import { simulate } from "./testing/simulation";

const SEEDS = 60;

test("power cuts, torn writes and full disks lose, double and revive nothing", async () => {
  const runs = [];
  for (let seed = 0; seed < SEEDS; seed++) runs.push(await simulate(seed));

  for (const event of ["powerCuts", "kills", "fullDisks", "commits"]) {
    expect(
      runs.reduce((total, run) => total + run[event], 0),
      event,
    ).toBeGreaterThan(SEEDS);
  }
});
