import { ZERO_UUID } from "@/lib/wire/codec";
import { errorName } from "@/lib/wire/errors";
import { hasValidCrc, readBatchHeader, readRecords, splitBatches } from "@/lib/wire/records";

/** Scenarios stamp their records before this, so any later time was read from a broker's clock. */
export const STARTED_MS = Date.now();

/** Fields whose values a broker makes up. Each distinct value gets a label, so that their relations still count. */
const IDS = /^(topicId|producerId|memberId|leader|sessionId|clusterId|port|logDir)$/;
const NO_ID = new Set<unknown>([ZERO_UUID, "", null, 0, -1, -1n]);
const TIMES = /(timestamp|TimeMs)$/i;
const WORDING = /errorMessage$/i;
/** Every other list is a set, which Kafka sends in the order of a hash table. */
const ORDERED = /^(abortedTransactions|synonyms|records|filterResults|recordErrors|inOrder)$/;

function describeBytes(bytes: Buffer | null) {
  return bytes && (bytes.length > 60 ? `${bytes.length} bytes` : bytes.toString("latin1"));
}

/** The size is left out, since two compressors need not agree on it. */
function describeBatch(batch: Buffer) {
  const { size, ...header } = readBatchHeader(batch);
  const records = readRecords(batch).map(({ key, value, ...record }) => ({
    ...record,
    key: describeBytes(key),
    value: describeBytes(value),
  }));
  return { ...header, validCrc: hasValidCrc(batch), records };
}

export const toText = (value: unknown) =>
  JSON.stringify(value, (_, item) => {
    if (item?.type === "Buffer") return `${item.data.length} bytes`;
    return typeof item === "bigint" ? `${item}` : item;
  });

/** Hides what must differ between two brokers: ids, ports, times and the wording of messages. */
export function createMask() {
  const labels = new Map<string, string>();

  function label(field: string, value: unknown, mayAdd: boolean) {
    const kind = field === "leader" ? "memberId" : field;
    const key = `${kind} ${value}`;
    if (mayAdd && !labels.has(key)) labels.set(key, `<${kind} ${labels.size}>`);
    return labels.get(key) ?? "<new>";
  }

  function mask(value: unknown, field = "", mayAdd = true): unknown {
    if (Buffer.isBuffer(value)) {
      return field === "records"
        ? mask([...splitBatches(value)].map(describeBatch), field, mayAdd)
        : describeBytes(value);
    }
    if (Array.isArray(value)) {
      const rank = (item: unknown) => toText(mask(item, "", false));
      const items = ORDERED.test(field) ? value : value.toSorted((a, b) => rank(a).localeCompare(rank(b)));
      return items.map((item) => mask(item, "", mayAdd));
    }
    if (typeof value === "object" && value !== null) {
      const kept = Object.entries(value).filter(([name]) => !WORDING.test(name));
      return Object.fromEntries(kept.map(([name, item]) => [name, mask(item, name, mayAdd)]));
    }
    if (IDS.test(field) && !NO_ID.has(value)) return label(field, value, mayAdd);
    if (TIMES.test(field) && Number(value) >= STARTED_MS && Number(value) <= Date.now()) return "<now>";
    return /errorCode$/i.test(field) ? errorName(value as number) : value;
  }

  return (answer: unknown) => mask(answer);
}
