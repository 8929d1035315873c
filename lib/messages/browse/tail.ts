import { setTimeout as delay } from "node:timers/promises";
import type { TailEvent, TailInput } from "@/lib/contract/messages";
import type { Message } from "@/lib/contract/messages-fields";
import { charactersOf, toMessage } from "../decode/message";
import { type Cursor, decodeCursor, encodeCursor } from "../log/cursor";
import { Scan } from "../scan";
import type { Source } from "../source";
import { MAX_PAGE_CHARACTERS } from "./merge";

const REPORT_MS = 250;
/** A new scan finds new partitions, and those that have come back. Its first event keeps proxies from hanging up. */
const RENEW_MS = 10_000;
const MAX_EVENT_MESSAGES = 1000;

/** Without `newest` nothing is skipped: a slow reader slows the scan. */
export async function* tail(
  source: Source,
  input: TailInput,
  signal?: AbortSignal,
): AsyncGenerator<TailEvent> {
  const { newest, maxLength } = input;
  let cursor: Cursor | undefined = input.cursor ? decodeCursor(source.topic, input.cursor) : undefined;
  /** Out of reach from the start, so that where they stood then is unknown. */
  let unplaced: number[] = [];
  let items: Message[] = [];
  let skipped = 0;

  for (;;) {
    const options = { signal, followMs: REPORT_MS, tolerant: true };
    const ranges = new Map<number, { start: number }>();
    if (unplaced.length > 0) {
      const { origins } = await Scan.open(source, { ...input, partitions: unplaced.join() }, options);
      for (const [partition, start] of origins) ranges.set(partition, { start });
    }
    const scan = await Scan.open(source, input, {
      ...options,
      ranges,
      cursor: cursor && { ...cursor, backward: false },
    });
    if (!cursor) unplaced = scan.progress.missingPartitions;
    unplaced = unplaced.filter((partition) => !scan.origins.has(partition));
    const positions = new Map([...(cursor?.positions ?? []), ...scan.origins]);
    const reached = { backward: false, newestFirst: false, positions };
    cursor = reached;

    function report(): TailEvent {
      const event = { items, skipped, cursor: encodeCursor(source.topic, reached), scanned: scan.progress };
      [items, skipped] = [[], 0];
      return event;
    }
    yield report();

    const renewAt = performance.now() + RENEW_MS;
    let reportAt = 0;
    for await (const { partition, records, position } of scan.slices()) {
      // What would only be skipped need not be decoded, unless a filter must see it.
      const wanted = newest && !scan.isFiltered ? records.slice(-newest) : records;
      const matches = await scan.read(wanted);
      const shown = newest ? matches.slice(-newest) : matches;
      skipped += records.length - wanted.length + matches.length - shown.length;
      for (const record of shown) items.push(toMessage(record, maxLength));
      if (newest && items.length > newest) {
        items.sort((a, b) => a.timestamp - b.timestamp);
        skipped += items.splice(0, items.length - newest).length;
      }
      if (partition >= 0) positions.set(partition, position);

      const isLarge =
        (!newest && items.length >= MAX_EVENT_MESSAGES) ||
        items.reduce((sum, item) => sum + charactersOf(item), 0) >= MAX_PAGE_CHARACTERS;
      if (items.length > 0 && (isLarge || performance.now() >= reportAt)) {
        yield report();
        reportAt = performance.now() + REPORT_MS;
      }
      if (performance.now() >= renewAt) break;
    }
    // It ends early only when no partition can be read.
    if (performance.now() < renewAt) await delay(1000, undefined, { signal });
  }
}
