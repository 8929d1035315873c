import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { giveWayUntil, Pacer } from "./pacer";

test("a loop rests until an answer of several turns is over", async () => {
  const events = [];
  async function answer() {
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    events.push("answered");
  }
  giveWayUntil(answer());
  await new Pacer().rest();
  expect(events).toEqual(["answered"]);
});

test("a loop that has waited long enough no longer waits for answers", async () => {
  const pacer = new Pacer();
  for (let slice = 0; slice < 20; slice++) {
    giveWayUntil(new Promise(() => {}));
    await pacer.rest();
  }

  giveWayUntil(new Promise(() => {}));
  const later = setImmediate().then(setImmediate);
  expect(await Promise.race([pacer.rest().then(() => "went on"), later])).toBe("went on");
});
