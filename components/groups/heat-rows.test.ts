import { expect, test } from "vitest";
import { heatRows, MOST_CELLS, MOST_ROWS } from "./heat-rows";

const partitions = (topic, count, lag = "5") =>
  Array.from({ length: count }, (_, partition) => ({ topic, partition, lag, status: "keeping-up" }));

test("one stalled partition among 10,000 still has a cell, though a neighbour has more lag", () => {
  const all = partitions("wide", 10_000);
  all[7_777].status = "stalled";
  all[7_778].lag = "900";

  const [row] = heatRows(all);

  expect(row.cells.length).toBeLessThanOrEqual(MOST_CELLS);
  expect(row.cells).toContain(all[7_777]);
});

test("of too many topics the most lagging are kept, in their own order", () => {
  const all = Array.from({ length: 30 }, (_, index) => partitions(`t${index}`, 2, String(index))).flat();

  const topics = heatRows(all).map((row) => row.topic);

  expect(topics).toEqual(Array.from({ length: MOST_ROWS }, (_, index) => `t${index + 10}`));
});
