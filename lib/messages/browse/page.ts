import { messageLine } from "@/lib/contract/message-line";
import type { LinesInput, LinesPage, MessagePage, PageInput, SearchEvent } from "@/lib/contract/messages";
import type { Message } from "@/lib/contract/messages-fields";
import type { DecodedRecord } from "../decode/decoder";
import { charactersOf, startOf, toMessage } from "../decode/message";
import { decodeCursor, encodeCursor } from "../log/cursor";
import { Scan } from "../scan";
import type { Source } from "../source";
import { Merge } from "./merge";

/** Below the usual time-outs of proxies. A list then answers with what it has, and says so. */
const AT_ONCE = { reportMs: Number.POSITIVE_INFINITY, timeLimitMs: 20_000 };
const STREAMED = { reportMs: 200, timeLimitMs: Number.POSITIVE_INFINITY };
/** Each partition may be decoded this far past the end of the page. */
const MAX_SLICE = 2_000;

/** How a page gives its messages. */
interface Form<Item> {
  itemOf(record: DecodedRecord): Item;
  charactersOf(item: Item): number;
  /** It has no place to say why bytes were not decoded. */
  needsSchemas: boolean;
}

const whole = ({ maxLength }: PageInput): Form<Message> => ({
  itemOf: (record) => toMessage(record, maxLength),
  charactersOf,
  needsSchemas: false,
});

const asLines = ({ keySeparator, maxLength }: LinesInput): Form<string> => ({
  itemOf: ({ key, value }) =>
    messageLine(key && startOf(key.text, maxLength), value && startOf(value.text, maxLength), keySeparator),
  charactersOf: (line) => line.length,
  needsSchemas: true,
});

async function* readPage<Item>(
  source: Source,
  input: PageInput,
  form: Form<Item>,
  pace: typeof AT_ONCE,
  signal?: AbortSignal,
) {
  const began = performance.now();
  const cursor = input.cursor ? decodeCursor(source.topic, input.cursor) : undefined;
  const newestFirst = cursor?.newestFirst ?? input.from === "latest";
  const scan = await Scan.open(source, input, {
    signal,
    cursor,
    backward: newestFirst,
    tolerant: true,
    lent: true,
    needsSchemas: form.needsSchemas,
  });
  const { backward } = scan;
  // A partition that is out of reach keeps its place.
  const origins = new Map([...(cursor?.positions ?? []), ...scan.origins]);
  const merge = new Merge<Item>(new Map(origins), backward, input.limit, (partition) => scan.drop(partition));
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
  for await (const slice of scan.slices(scan.isFiltered ? undefined : Math.min(input.limit, MAX_SLICE))) {
    // Beyond the limit, one match is enough to mark where the next page starts.
    const matches = (await scan.read(slice.records)).slice(0, input.limit + 1);
    const candidates = matches.map((record) => {
      const item = form.itemOf(record);
      return {
        item,
        offset: record.offset,
        timestamp: record.timestamp,
        characters: form.charactersOf(item),
      };
    });
    if (slice.partition >= 0) merge.offer(slice.partition, candidates, slice.position, slice.timestamp);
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

export function list(source: Source, input: PageInput, signal?: AbortSignal): AsyncGenerator<MessagePage> {
  return readPage(source, input, whole(input), AT_ONCE, signal);
}

export function lines(source: Source, input: LinesInput, signal?: AbortSignal): AsyncGenerator<LinesPage> {
  return readPage(source, input, asLines(input), AT_ONCE, signal);
}

export function search(source: Source, input: PageInput, signal?: AbortSignal): AsyncGenerator<SearchEvent> {
  return readPage(source, input, whole(input), STREAMED, signal);
}
