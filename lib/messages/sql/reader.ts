import { parentPort } from "node:worker_threads";
import type { TopicRead } from "@/lib/contract/sql";
import { Scan } from "../scan";
import { packError } from "../thread/protocol";
import { type Delivery, type PassOrder, POSTED, TAKEN } from "./feed";
import { hullOf, isWithin } from "./narrowing";
import { PAGE_ROWS, type Page } from "./pages";
import { toPage } from "./rows";

const PAGES_AHEAD = 8;

/** Undefined for an end that is open, or that no message can have. */
const isoTime = (ms: number) => (ms > 0 && Number.isFinite(ms) ? new Date(ms).toISOString() : undefined);

/** Undefined when the conditions leave nothing to read. */
async function openScan({ source, partitionCount, bounds }: PassOrder) {
  const all = Array.from({ length: partitionCount }, (_, partition) => partition);
  const partitions = all.filter((partition) => isWithin(bounds.partition, partition));
  const [start, last] = hullOf(bounds.offset);
  const [earliest, latest] = hullOf(bounds.timestamp);
  if (partitions.length === 0 || start > last || earliest > latest) return undefined;
  const selection = {
    partitions: partitions.join(),
    from: isoTime(Math.floor(earliest / 1000)) ?? "earliest",
    to: isoTime(Math.ceil(latest / 1000)),
  };
  return Scan.open(source, selection, {
    lent: true,
    needsSchemas: true,
    ranges: new Map(partitions.map((it) => [it, { start, end: last + 1 }])),
  });
}

async function* deliveriesOf(order: PassOrder): AsyncGenerator<Delivery> {
  const { source, columns, partitionCount } = order;
  const scan = await openScan(order);
  const stored = scan?.bounds.reduce(
    (sum, { logStart, stableEnd }) => sum + Math.max(0, stableEnd - logStart),
    0,
  );
  const narrowed = !scan || scan.bounds.length < partitionCount || scan.totalOffsets !== stored;
  let [scanned, undecoded] = [0, 0];
  function deliver(page: Page) {
    scanned += page.rows;
    const { unsettled = 0, expired = 0 } = scan?.progress ?? {};
    const masked = source.masks.length > 0;
    const read: TopicRead = { topic: source.topic, scanned, narrowed, masked, undecoded, unsettled, expired };
    return { page, read };
  }
  for await (const { records } of scan?.slices(PAGE_ROWS) ?? []) {
    if (records.length === 0) continue;
    const found = await toPage(scan as Scan, records, columns);
    undecoded += found.undecoded;
    yield deliver(found.page);
  }
  yield deliver({ rows: 0, columns: [] });
}

parentPort?.on("message", async (order: PassOrder) => {
  const { port, counts } = order;
  async function post(delivery: Delivery) {
    const arrays = "page" in delivery ? delivery.page.columns.flatMap((column) => Object.values(column)) : [];
    port.postMessage(
      delivery,
      arrays.map(({ buffer }) => buffer as ArrayBuffer),
    );
    const posted = Atomics.add(counts, POSTED, 1) + 1;
    Atomics.notify(counts, POSTED);
    while ((await Atomics.waitAsync(counts, TAKEN, posted - PAGES_AHEAD).value) === "ok");
  }
  try {
    for await (const delivery of deliveriesOf(order)) await post(delivery);
  } catch (error) {
    await post({ failure: packError(error) });
  }
});
