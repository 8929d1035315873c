import { expect, test } from "vitest";
import { paginate } from "./paginate";

const LAGS = { Orders: 2n ** 53n + 1n, orders: 2n ** 53n, idle: null, b: 0n, a: 0n };
const list = (input) =>
  paginate(Object.keys(LAGS), { search: "", page: 1, pageSize: 50, ...input }, (name) => name, {
    lag: (name) => LAGS[name],
  });

test("unknown values come last both ways, ties go by name, and 64-bit values sort exactly", () => {
  expect(list({ sort: "-lag" }).rows).toEqual(["Orders", "orders", "a", "b", "idle"]);
  expect(list({ sort: "lag" }).rows).toEqual(["a", "b", "orders", "Orders", "idle"]);
});

test("the total counts the matches on every page", () => {
  expect(list({ sort: "lag", search: " ORD ", page: 2, pageSize: 1 })).toEqual({
    rows: ["Orders"],
    total: 2,
  });
});
