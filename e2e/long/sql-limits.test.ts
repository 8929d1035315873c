import { expect, onTestFinished, test } from "vitest";
import { startOsprey } from "@/e2e/support/osprey";
import { outcomeOf } from "@/e2e/support/people";

test("three queries run at once, each for a minute at most, and then there is room again", async () => {
  const osprey = await startOsprey({ pages: false });
  onTestFinished(osprey.stop);
  const run = (sql) => outcomeOf(osprey.api.sql.query({ cluster: "local", sql }));

  const outcomes = await Promise.all([1, 2, 3, 4].map(() => run("SELECT sleep_ms(600000)")));

  expect(outcomes.sort()).toEqual(["SQL_BUSY", "SQL_TOO_SLOW", "SQL_TOO_SLOW", "SQL_TOO_SLOW"]);
  expect(await run("SELECT 1")).toBe("OK");
});
