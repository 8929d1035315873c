import assert from "node:assert/strict";
import { execa } from "execa";
import { orderOf } from "../support/orders";
import { alternateWarm } from "./contestants";
import { JSON_TOPIC, withOrders } from "./json-topic";
import { type Scenario, timeMs } from "./report";
import { CLUSTER } from "./watching";

const SQL = `SELECT value->>'city', sum((value->>'cents')::BIGINT) FROM ${JSON_TOPIC} GROUP BY 1`;
const JQ = "jq -n 'reduce inputs as $order ({}; .[$order.city] += $order.cents)'";

/** A sum by group over the whole topic through REST, against jq over what kcat prints. */
export const sql: Scenario = (plan) =>
  withOrders(plan, async ({ osprey, count, kcat }) => {
    const expected: Record<string, number> = {};
    for (let id = 0; id < count; id++) {
      const { city, cents } = orderOf(id);
      expected[city] = (expected[city] ?? 0) + cents;
    }
    async function inOsprey() {
      const { rows } = await osprey.api.sql.query({ cluster: CLUSTER, sql: SQL });
      return Object.fromEntries(rows.map(([city, cents]) => [city, Number(cents)]));
    }
    const inShell = async () => JSON.parse((await execa("sh", ["-c", `${kcat(JSON_TOPIC)} | ${JQ}`])).stdout);

    const times = await alternateWarm(plan.runs, (name) =>
      timeMs(async () => assert.deepEqual(await (name === "osprey" ? inOsprey() : inShell()), expected)),
    );
    return [{ work: "SQL sum by group", unit: "ms", osprey: times.osprey, peer: times.kafka, target: 4 }];
  });
