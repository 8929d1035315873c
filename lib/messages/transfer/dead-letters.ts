import { MASK } from "@/lib/contract/messages-formats";
import type { Range } from "@/lib/contract/transfers";
import type { DeadLetter } from "@/lib/contract/transfers-fields";
import type { RecordHeader } from "@/lib/wire/records";
import { Scan } from "../scan";
import type { Source } from "../source";

const text = (bytes: Buffer | null | undefined) => bytes?.toString() ?? null;
const digits = (bytes: Buffer | null | undefined) => text(bytes)?.match(/^\d{1,19}$/)?.[0] ?? null;

/** Spring writes numbers as Java does, in four or eight bytes. */
function binary(bytes: Buffer | null | undefined): string | null {
  if (bytes?.length === 4) return String(bytes.readInt32BE());
  return bytes?.length === 8 ? String(bytes.readBigInt64BE()) : null;
}

const spring = (prefix: string) => ({
  source: "spring" as const,
  prefix,
  number: binary,
  place: "original-",
  failedIn: "kafka_dlt-original-consumer-group",
  exception: ["exception-cause-fqcn", "exception-fqcn"],
  message: "exception-message",
});

/** Spring's retry topics leave out the "dlt-". */
const CONVENTIONS = [
  spring("kafka_dlt-"),
  spring("kafka_"),
  {
    source: "connect" as const,
    prefix: "__connect.errors.",
    number: digits,
    place: "",
    failedIn: "__connect.errors.connector.name",
    exception: ["exception.class.name"],
    message: "exception.message",
  },
];

/** Where a dead letter came from and why it failed, if its headers tell. */
export function deadLetterOf(headers: readonly RecordHeader[]): DeadLetter | null {
  for (const { source, prefix, number, place, failedIn, exception, message } of CONVENTIONS) {
    // Each retry appends its own headers: the first tell the origin, and the last the final failure.
    const first = (name: string) => headers.find(({ key }) => key === name)?.value;
    const last = (name: string) => headers.findLast(({ key }) => key === prefix + name)?.value;
    const topic = text(first(`${prefix}${place}topic`));
    if (!topic) continue;
    const partition = number(first(`${prefix}${place}partition`));
    return {
      source,
      topic,
      partition: partition === null ? null : Number(partition),
      offset: number(first(`${prefix}${place}offset`)),
      failedIn: text(first(failedIn)),
      exception: text(exception.map(last).find(Boolean)),
      message: text(last(message)),
    };
  }
  return null;
}

/** Of the first message in a range. Headers that a rule hides stay out. */
export async function* deadLetter(
  source: Source,
  range: Partial<Range>,
  signal: AbortSignal,
): AsyncGenerator<DeadLetter | null> {
  const scan = await Scan.open(source, range, { signal });
  for await (const { records } of scan.slices(1)) {
    const [shown] = await scan.read(records);
    if (!shown) continue;
    const open = records[0]?.headers.filter((_, index) => !shown.headers[index]?.value?.text.includes(MASK));
    return yield deadLetterOf(open ?? []);
  }
  yield null;
}
