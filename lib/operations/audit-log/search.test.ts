import fc from "fast-check";
import { expect, test } from "vitest";
import { testDatabase } from "@/lib/db/testing/test-database";
import { searchAudit } from "./search";

const NAMES = ["Orders", "orders_eu", "ordersXeu", "100%", "订单 组", "it's", null];
const OUTCOMES = {
  OK: "done",
  FORBIDDEN: "denied",
  WRONG_CREDENTIALS: "denied",
  TOPIC_EXISTS: "failed",
  CANCELLED: "unfinished",
};

test("a search gives the same page as a plain filter, across the stretches that it reads by", async () => {
  const { database } = await testDatabase();
  const entries = Array.from({ length: 60 }, (_, index) => ({
    id: 1 + index * 250,
    time: index,
    actor: index % 2 ? "on-call" : null,
    address: "::1",
    action: "topic.create",
    resource: "topic",
    name: NAMES[index % NAMES.length],
    details: "{}",
    outcome: Object.keys(OUTCOMES)[index % 6] ?? null,
  }));
  await database.run((db) => db.auditEntry.createMany({ data: entries }));

  const filters = fc.record(
    {
      search: fc.constantFrom("", "ORDERS", "s_e", "%", "订单", "'", "on-call  orders", "\\", "forbidden"),
      result: fc.constantFrom("done", "denied", "failed", "unfinished"),
      from: fc.nat(30),
      to: fc.nat(70),
    },
    { requiredKeys: ["search"] },
  );
  const property = fc.asyncProperty(
    filters,
    fc.nat(25),
    fc.integer({ min: 1, max: 40 }),
    async (filter, skip, take) => {
      const { search, result, from = 0, to = 99 } = filter;
      const expected = entries.toReversed().filter(({ time, actor, name, outcome }) => {
        const text = [actor, name, outcome].join(" ").toLowerCase();
        const hasWords = search
          .toLowerCase()
          .split(" ")
          .every((word) => text.includes(word));
        return (
          hasWords && time >= from && time < to && (!result || result === (OUTCOMES[outcome] ?? "unfinished"))
        );
      });
      const { total, read } = await searchAudit(database, filter);
      const ids = [];
      for await (const piece of read(skip, take)) ids.push(...piece.map(({ id }) => id));
      expect([total, ids]).toEqual([expected.length, expected.slice(skip, skip + take).map(({ id }) => id)]);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 150 });
});
