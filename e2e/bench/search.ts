import assert from "node:assert/strict";
import avsc from "avsc";
import { execa } from "execa";
import type { SelectionInput } from "@/lib/contract/messages-fields";
import { framed } from "@/lib/schemas";
import { isRare, orderOf, RARE_NOTE, writeOrders } from "../support/orders";
import { alternateWarm } from "./contestants";
import { JSON_TOPIC, type Orders, withOrders } from "./json-topic";
import { type Row, type Scenario, timeMs } from "./report";
import { CLUSTER } from "./watching";

const AVRO_TOPIC = "avro-orders";

export async function writeAvroOrders({ kafka, osprey, count }: Orders) {
  const fields = Object.entries(orderOf(0)).map(([name, value]) => ({
    name,
    type: Array.isArray(value)
      ? { type: "array", items: "string" }
      : value === `${value}`
        ? "string"
        : "long",
  }));
  const schema = JSON.stringify({ type: "record", name: "Order", fields });
  const { id } = await osprey.api.schemas.register({
    cluster: CLUSTER,
    subject: `${AVRO_TOPIC}-value`,
    schema,
  });
  const type = avsc.Type.forSchema(JSON.parse(schema));
  await writeOrders(kafka.bootstrapServers, AVRO_TOPIC, count, (order) => framed(id, type.toBuffer(order)));
}

/** The whole topic through REST, newest first as on the page, against grep over what kcat prints. */
export const search: Scenario = (plan) =>
  withOrders(plan, async (orders) => {
    const { osprey, count, kcat } = orders;
    const rare = Array.from({ length: count }, (_, id) => id).filter(isRare);
    await writeAvroOrders(orders);

    async function inOsprey(topic: string, filter: SelectionInput) {
      const ids: number[] = [];
      let scanned = 0;
      for await (const event of await osprey.api.messages.search({ cluster: CLUSTER, topic, ...filter })) {
        ids.push(...event.items.map(({ value }) => JSON.parse(`${value}`).id));
        scanned = event.scanned.records;
      }
      assert.deepEqual({ ids: ids.sort((a, b) => a - b), scanned }, { ids: rare, scanned: count });
    }
    async function inShell(topic: string, grep: string) {
      const { stdout } = await execa("sh", ["-c", `${kcat(topic)} | LC_ALL=C grep -ac ${grep}`]);
      assert.equal(Number(stdout), rare.length);
    }

    const text = `-F '${RARE_NOTE}'`;
    const cases: [work: string, topic: string, filter: SelectionInput, grep: string, target?: number][] = [
      ["Search of JSON for a rare string", JSON_TOPIC, { contains: RARE_NOTE }, text, 2],
      ["The same in any letter case", JSON_TOPIC, { contains: RARE_NOTE, ignoreCase: true }, `-i ${text}`],
      [
        "The same by regular expression",
        JSON_TOPIC,
        { regex: "[a-z]+ lighthouse" },
        "-E '[a-z]+ lighthouse'",
      ],
      ["The same by CEL", JSON_TOPIC, { cel: `value.note == "${RARE_NOTE}"` }, text],
      ["Search of Avro, which grep does not decode", AVRO_TOPIC, { contains: RARE_NOTE }, text],
    ];
    const rows: Row[] = [];
    for (const [work, topic, filter, grep, target] of cases) {
      const times = await alternateWarm(plan.runs, (name) =>
        timeMs(() => (name === "osprey" ? inOsprey(topic, filter) : inShell(topic, grep))),
      );
      rows.push({ work, unit: "ms", osprey: times.osprey, peer: times.kafka, target });
    }
    return rows;
  });
