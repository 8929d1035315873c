import type { MessagePage, PageInput, SearchEvent } from "@/lib/contract/messages";
import { toMessage } from "../decode/message";
import { decodeCursor, encodeCursor } from "../log/cursor";
import { Scan } from "../scan";
import type { Source } from "../source";
import { Merge } from "./merge";

/** Below the usual time-outs of proxies. A list then answers with what it has, and says so. */
const LIST_TIME_MS = 20_000;
const REPORT_MS = 200;

interface Pace {
  reportMs: number;
  timeLimitMs: number;
}

async function* readPage(source: Source, input: PageInput, pace: Pace, signal?: AbortSignal) {
  const began = performance.now();
  const cursor = input.cursor ? decodeCursor(source.topic, input.cursor) : undefined;
  const newestFirst = cursor?.newestFirst ?? input.from === "latest";
  const scan = await Scan.open(source, input, {
    signal,
    cursor,
    backward: newestFirst,
    tolerant: true,
    lent: true,
  });
  const { backward } = scan;
  // A partition that is out of reach keeps its place.
  const origins = new Map([...(cursor?.positions ?? []), ...scan.origins]);
  const merge = new Merge(new Map(origins), backward, input.limit, (partition) => scan.drop(partition));
  const report = () => ({
    items: backward === newestFirst ? merge.take() : merge.take().reverse(),
    scanned: scan.progress,
    cursor: null,
    previousCursor: null,
    partial: false,
    finished: false,
  });

  let reportAt = performance.now() + pace.reportMs;
  let isLate = false;
  for await (const slice of scan.slices(scan.isFiltered ? undefined : input.limit)) {
    // Beyond the limit, one match is enough to mark where the next page starts.
    const matches = (await scan.read(slice.records)).slice(0, input.limit + 1);
    const messages = matches.map((record) => toMessage(record, input.maxLength));
    if (slice.partition >= 0) merge.offer(slice.partition, messages, slice.position, slice.timestamp);
    const now = performance.now();
    isLate = now - began > pace.timeLimitMs;
    if (now >= reportAt) {
      yield report();
      reportAt = performance.now() + pace.reportMs;
    }
    if (isLate || merge.isFull) break;
  }

  function cursorFrom(positions: Map<number, number>, back: boolean) {
    const hasMore = [...scan.extents].some(([partition, { start, end }]) => {
      const position = positions.get(partition) as number;
      return back ? position > start : position < end;
    });
    return hasMore ? encodeCursor(source.topic, { backward: back, newestFirst, positions }) : null;
  }
  const [onward, behind] = [cursorFrom(merge.positions, backward), cursorFrom(origins, !backward)];
  const last = report();
  yield {
    ...last,
    cursor: backward === newestFirst ? onward : behind,
    previousCursor: backward === newestFirst ? behind : onward,
    partial: (isLate && onward !== null) || last.scanned.missingPartitions.length > 0,
    finished: true,
  };
}

export async function* list(
  source: Source,
  input: PageInput,
  signal?: AbortSignal,
): AsyncGenerator<MessagePage> {
  yield* readPage(source, input, { reportMs: Number.POSITIVE_INFINITY, timeLimitMs: LIST_TIME_MS }, signal);
}

export function search(source: Source, input: PageInput, signal?: AbortSignal): AsyncGenerator<SearchEvent> {
  return readPage(source, input, { reportMs: REPORT_MS, timeLimitMs: Number.POSITIVE_INFINITY }, signal);
}
