import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { execa } from "execa";
import { createTopics, recordCount } from "./bulk-load";

export const CITIES = ["Lisbon", "Oslo", "Nairobi", "Osaka", "Quito", "Perth", "Denver", "Pune"];
/** One order in a million has it as its note, and at least one. */
export const RARE_NOTE = "deliver to the lighthouse";

const PARTITIONS = 6;
const ORDERS_PER_WRITE = 1000;
/** Avro may hold a line's end. */
const SEPARATOR = "<end>";

export const isRare = (id: number) => id % 1_000_000 === 777;

/** About 190 bytes as JSON. The same id always gives the same order. */
export function orderOf(id: number) {
  const mixed = Math.imul(id, 2_654_435_761) >>> 0;
  return {
    id,
    customer: `customer-${mixed % 100_000}`,
    city: CITIES[id % CITIES.length] as string,
    cents: mixed % 50_000,
    status: mixed % 7 === 0 ? "returned" : "delivered",
    placedAt: 1_700_000_000_000 + id * 10,
    items: [`sku-${mixed % 997}`, `sku-${mixed % 991}`],
    note: isRare(id) ? RARE_NOTE : `leave it at door ${mixed % 100}, and ring twice`,
  };
}

export type Order = ReturnType<typeof orderOf>;

/** Creates the topic and has kcat write the orders from 0 up to `count`, as JSON unless `encode` is given. */
export async function writeOrders(
  bootstrapServers: string,
  topic: string,
  count: number,
  encode: (order: Order) => Buffer = (order) => Buffer.from(JSON.stringify(order)),
) {
  const port = Number(bootstrapServers.split(":")[1]);
  const separator = Buffer.from(SEPARATOR);
  function* writes() {
    for (let first = 0; first < count; first += ORDERS_PER_WRITE) {
      const ids = Array.from({ length: Math.min(ORDERS_PER_WRITE, count - first) }, (_, at) => first + at);
      yield Buffer.concat(ids.flatMap((id) => [encode(orderOf(id)), separator]));
    }
  }
  await createTopics(port, [topic], PARTITIONS);
  const flags = ["-P", "-b", bootstrapServers, "-t", topic, "-D", SEPARATOR, "-X", "acks=1"];
  await execa("kcat", flags, { input: Readable.from(writes(), { objectMode: false }) });
  assert.equal(await recordCount(port, [topic], PARTITIONS), count);
}
