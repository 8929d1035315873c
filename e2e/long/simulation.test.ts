import { expect, test } from "vitest";
import { simulate } from "@/broker/testing/simulation";

const SEEDS_EACH = 1000;

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
  "the broker's simulation holds for thousand %i of 10,000 seeds",
  async (thousand) => {
    let powerCuts = 0;
    for (let seed = 0; seed < SEEDS_EACH; seed++)
      powerCuts += (await simulate(thousand * SEEDS_EACH + seed)).powerCuts;
    expect(powerCuts).toBeGreaterThan(SEEDS_EACH);
  },
);

test("it holds for three brokers, for 1,000 seeds", async () => {
  let stops = 0;
  for (let seed = 0; seed < SEEDS_EACH; seed++) stops += (await simulate(seed, 3)).stops;
  expect(stops).toBeGreaterThan(SEEDS_EACH);
});
