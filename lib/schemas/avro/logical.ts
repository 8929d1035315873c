import type { AvroType } from "./types";

const MAX_SCALE = 1000;
/** Writing a number's digits takes more than linear time. */
const MAX_DECIMAL_BYTES = 1024;
const DAY_MS = 86_400_000;
/** The years 1 to 9999, outside which a time stays a number. */
const [FIRST_MS, LAST_MS] = [Date.parse("0001-01-01T00:00:00Z"), Date.parse("9999-12-31T23:59:59Z")];

const FRACTION_DIGITS = { millis: 3, micros: 6, nanos: 9 };

/** Turns a count of days or of parts of a second into ISO 8601 and back. Undefined where it cannot. */
interface Calendar {
  show(count: number | bigint): string | undefined;
  read(text: string): bigint | undefined;
}

/** Date.parse takes the 30th of February for a day in March. */
const isDay = (day: string) => new Date(day).toJSON()?.slice(0, 10) === day;

const DATE: Calendar = {
  show(days) {
    const time = Number(days) * DAY_MS;
    return time >= FIRST_MS && time <= LAST_MS ? new Date(time).toISOString().slice(0, 10) : undefined;
  },
  read: (text) => (isDay(text) ? BigInt(Date.parse(text) / DAY_MS) : undefined),
};

function timestamps(digits: number, isLocal: boolean): Calendar {
  const perSecond = 10n ** BigInt(digits);
  return {
    show(count) {
      const fraction = ((BigInt(count) % perSecond) + perSecond) % perSecond;
      const time = Number((BigInt(count) - fraction) / perSecond) * 1000;
      if (time < FIRST_MS || time > LAST_MS) return undefined;
      const seconds = new Date(time).toISOString().slice(0, 19);
      return `${seconds}.${`${fraction}`.padStart(digits, "0")}${isLocal ? "" : "Z"}`;
    },
    read(text) {
      const [, day = "", clock, fraction = "", zone] =
        /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?$/.exec(text) ?? [];
      const time = Date.parse(`${day}T${clock}${zone ?? "Z"}`);
      if (!isDay(day) || Number.isNaN(time) || isLocal !== !zone || fraction.length > digits)
        return undefined;
      return BigInt(time / 1000) * perSecond + BigInt(fraction.padEnd(digits, "0"));
    },
  };
}

const TIMESTAMPS = new Map<unknown, Calendar>(
  Object.entries(FRACTION_DIGITS).flatMap(([unit, digits]) => [
    [`timestamp-${unit}`, timestamps(digits, false)],
    [`local-timestamp-${unit}`, timestamps(digits, true)],
  ]),
);

export function calendarOf({ kind, logicalType }: AvroType): Calendar | undefined {
  if (kind === "int" && logicalType === "date") return DATE;
  return kind === "long" ? TIMESTAMPS.get(logicalType) : undefined;
}

export const isDecimal = ({ kind, logicalType, scale = 0 }: AvroType) =>
  logicalType === "decimal" &&
  (kind === "bytes" || kind === "fixed") &&
  Number.isInteger(scale) &&
  scale >= 0 &&
  scale <= MAX_SCALE;

export function decimalText(bytes: Buffer, scale = 0): string {
  if (bytes.length > MAX_DECIMAL_BYTES) throw new Error(`a decimal has over ${MAX_DECIMAL_BYTES} bytes`);
  const units = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString("hex")}`));
  const digits = `${units < 0n ? -units : units}`.padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${units < 0n ? "-" : ""}${digits.slice(0, point)}${scale ? "." : ""}${digits.slice(point)}`;
}

/** Undefined if it would have to be rounded, or is too long for `size`. */
export function decimalBytes(text: string, scale = 0, size?: number): Buffer | undefined {
  const [, whole, fraction = ""] = /^(-?\d{1,1000})(?:\.(\d{1,1000}))?$/.exec(text) ?? [];
  if (whole === undefined || /[1-9]/.test(fraction.slice(scale))) return undefined;
  const units = BigInt(whole + fraction.slice(0, scale).padEnd(scale, "0"));
  const needed = ((units < 0n ? ~units : units).toString(2).length >> 3) + 1;
  const length = size ?? needed;
  if (length < needed || length > MAX_DECIMAL_BYTES) return undefined;
  const hex = BigInt.asUintN(length * 8, units).toString(16);
  return Buffer.from(hex.padStart(length * 2, "0"), "hex");
}
