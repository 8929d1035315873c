import { randomInt, randomUUID } from "node:crypto";

export interface DemoTopic {
  name: string;
  partitions: number;
  configs: Record<string, string>;
  perSecond: number;
  /** `key` is a number below `KEYS`, which also picks the partition. */
  record(key: number): { key: string; value: object };
}

export interface DemoGroup {
  name: string;
  members: number;
  topic: DemoTopic;
  /** The share of the topic's traffic that it manages to read; all of it when absent. */
  pace?: number;
  /** It never gets past the record that it starts at here, as if that one made it fail. */
  stuckPartition?: number;
}

export const KEYS = 6_000;

/** A demo that is left running stays under about half a gigabyte. */
const SMALL = { "retention.bytes": String(32 * 2 ** 20), "segment.bytes": String(8 * 2 ** 20) };

const pick = (choices: string[]) => choices[randomInt(choices.length)];

const orders: DemoTopic = {
  name: "demo.orders",
  partitions: 3,
  configs: SMALL,
  perSecond: 45,
  record: (key) => ({
    key: `customer-${key}`,
    value: { orderId: randomUUID(), items: randomInt(1, 6), totalCents: randomInt(500, 25_000) },
  }),
};

const payments: DemoTopic = {
  name: "demo.payments",
  partitions: 3,
  configs: SMALL,
  perSecond: 30,
  record: (key) => ({
    key: `customer-${key}`,
    value: {
      paymentId: randomUUID(),
      method: pick(["card", "wallet", "invoice"]),
      cents: randomInt(500, 25_000),
    },
  }),
};

const pageViews: DemoTopic = {
  name: "demo.page-views",
  partitions: 6,
  configs: SMALL,
  perSecond: 240,
  record: (key) => ({
    key: `visitor-${key}`,
    value: { path: pick(["/", "/search", "/cart", "/checkout", "/help"]), loadMs: randomInt(40, 900) },
  }),
};

const stock: DemoTopic = {
  name: "demo.stock",
  partitions: 1,
  configs: { ...SMALL, "cleanup.policy": "compact" },
  perSecond: 8,
  record: (key) => ({ key: `sku-${key % 200}`, value: { onHand: randomInt(500) } }),
};

export const TOPICS = [orders, payments, pageViews, stock];

/** One healthy, one that falls behind, and one stalled. */
export const GROUPS: DemoGroup[] = [
  { name: "demo.fulfilment", members: 3, topic: orders },
  { name: "demo.analytics", members: 2, topic: pageViews, pace: 0.6 },
  { name: "demo.billing", members: 2, topic: payments, stuckPartition: 1 },
];

/** Traffic swells and ebbs, as real traffic does. */
export const rateNow = ({ perSecond, partitions }: DemoTopic) =>
  perSecond * (1 + 0.3 * Math.sin(Date.now() / 45_000 + partitions) + 0.1 * Math.sin(Date.now() / 7_000));
