import { isLosslessNumber, LosslessNumber } from "lossless-json";
import { isObject, type JsonObject } from "../json";
import { SchemaError } from "../schema";
import { calendarOf, decimalBytes, decimalText, isDecimal } from "./logical";
import { type AvroOf, type AvroType, isOptional } from "./types";

function varint(value: number | bigint): Buffer {
  const bytes: number[] = [];
  let zigzag = (BigInt(value) << 1n) ^ (BigInt(value) >> 63n);
  for (; zigzag > 127n; zigzag >>= 7n) bytes.push(Number(zigzag & 127n) | 128);
  return Buffer.from([...bytes, Number(zigzag)]);
}

const sized = (bytes: Buffer) => Buffer.concat([varint(bytes.length), bytes]);

function integerOf(type: AvroType, value: unknown): bigint | undefined {
  if (typeof value === "string") return calendarOf(type)?.read(value);
  return isLosslessNumber(value) && /^-?\d{1,19}$/.test(value.value) ? BigInt(value.value) : undefined;
}

function bytesOf(type: AvroType, value: unknown): Buffer | undefined {
  const size = type.kind === "fixed" ? type.size : undefined;
  const isText = typeof value === "string";
  if (isDecimal(type)) {
    return isText || isLosslessNumber(value) ? decimalBytes(`${value}`, type.scale, size) : undefined;
  }
  const bytes = isText ? Buffer.from(value, "base64") : undefined;
  return bytes?.toString("base64") === value && bytes?.length === (size ?? bytes?.length) ? bytes : undefined;
}

/** The bytes of a value that holds no others, if it fits the type. */
function scalar(type: AvroType, value: unknown): Buffer | undefined {
  switch (type.kind) {
    case "null":
      return value === null ? Buffer.alloc(0) : undefined;
    case "boolean":
      return typeof value === "boolean" ? Buffer.of(Number(value)) : undefined;
    case "int":
    case "long": {
      const integer = integerOf(type, value);
      const fits = integer !== undefined && BigInt.asIntN(type.kind === "int" ? 32 : 64, integer) === integer;
      return fits ? varint(integer) : undefined;
    }
    case "float":
    case "double": {
      const bytes = Buffer.alloc(type.kind === "float" ? 4 : 8);
      const number = type.kind === "float" ? Math.fround(Number(`${value}`)) : Number(`${value}`);
      if (isLosslessNumber(value) ? !Number.isFinite(number) : !isWordForNumber(value)) return undefined;
      if (type.kind === "float") bytes.writeFloatLE(number);
      else bytes.writeDoubleLE(number);
      return bytes;
    }
    case "string":
      return typeof value === "string" ? sized(Buffer.from(value)) : undefined;
    case "enum":
      return type.symbols.includes(value as string)
        ? varint(type.symbols.indexOf(value as string))
        : undefined;
    case "bytes":
    case "fixed": {
      const bytes = bytesOf(type, value);
      return bytes && type.kind === "bytes" ? sized(bytes) : bytes;
    }
    default:
      return undefined;
  }
}

const isWordForNumber = (value: unknown) => value === "NaN" || value === "Infinity" || value === "-Infinity";

function strangerIn({ fields }: AvroOf<"record">, value: JsonObject) {
  const names = new Set(fields.map(({ name }) => name));
  return Object.keys(value).find((key) => !names.has(key));
}

/** Looks one level deep, so that choosing a branch never backtracks. */
function fits(type: AvroType, value: unknown): boolean {
  if (type.kind === "array") return Array.isArray(value);
  if (type.kind === "map") return isObject(value);
  if (type.kind === "record") return isObject(value) && strangerIn(type, value) === undefined;
  if (isObject(value) || Array.isArray(value)) return false;
  return scalar(type, value) !== undefined;
}

/** Takes a value bare, or under its branch's name as Avro's JSON has it. */
function branchOf(type: AvroOf<"union">, value: unknown): [branch: AvroType | undefined, value: unknown] {
  const bare = type.branches.find((branch) => fits(branch, value));
  if (bare && isOptional(type)) return [bare, value];
  const [entry, ...others] = isObject(value) ? Object.entries(value) : [];
  const named = others.length === 0 && type.branches.find(({ name }) => name === entry?.[0]);
  if (named) return [named, entry?.[1]];
  // The only candidate can say better what is wrong.
  return [bare ?? (isOptional(type) ? type.branches.find(({ kind }) => kind !== "null") : undefined), value];
}

function expected(type: AvroType): string {
  if (type.kind === "union") return type.branches.map(expected).join(" or ");
  if (type.kind === "enum") return `one of ${type.symbols.join(", ")}`;
  if (isDecimal(type)) return `a decimal with up to ${type.scale} places`;
  if (type.kind === "fixed") return `${type.size} bytes in Base64`;
  if (type.kind === "bytes") return "bytes in Base64";
  return calendarOf(type) ? `a ${type.logicalType}, as a number or in ISO 8601` : `of type ${type.name}`;
}

/** A schema writes a default's bytes as Latin-1, and a union's value with no name. */
export function fromDefault(type: AvroType, value: unknown): unknown {
  if (type.kind === "union") {
    const branch = type.branches.find((one) => fits(one, fromDefault(one, value)));
    if (!branch || value === null) return value;
    return isOptional(type) ? fromDefault(branch, value) : { [branch.name]: fromDefault(branch, value) };
  }
  if ((type.kind === "bytes" || type.kind === "fixed") && typeof value === "string") {
    const bytes = Buffer.from(value, "latin1");
    return isDecimal(type) ? new LosslessNumber(decimalText(bytes, type.scale)) : bytes.toString("base64");
  }
  if (type.kind === "array" && Array.isArray(value))
    return value.map((item) => fromDefault(type.items, item));
  if (!isObject(value) || (type.kind !== "map" && type.kind !== "record")) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    const inner = type.kind === "record" ? type.fields.find(({ name }) => name === key)?.type : type.items;
    return [key, inner ? fromDefault(inner, item) : item];
  });
  return Object.fromEntries(entries);
}

function write(type: AvroType, value: unknown, path: string, out: Buffer[]): void {
  const refuse = (problem: string) =>
    new SchemaError(`${path.replace(/^\./, "") || "The value"} ${problem}.`);
  if (type.kind === "union") {
    const [branch, inner] = branchOf(type, value);
    if (!branch) throw refuse(`must be ${expected(type)}`);
    out.push(varint(type.branches.indexOf(branch)));
    write(branch, inner, path, out);
  } else if (type.kind === "record" && isObject(value)) {
    const stranger = strangerIn(type, value);
    if (stranger !== undefined) throw refuse(`has no field ${stranger}`);
    for (const { name, type: inner, default: fallback } of type.fields) {
      const given = Object.hasOwn(value, name) ? value[name] : fromDefault(inner, fallback);
      if (given === undefined) throw refuse(`lacks the field ${name}, which has no default`);
      write(inner, given, `${path}.${name}`, out);
    }
  } else if ((type.kind === "array" || type.kind === "map") && fits(type, value)) {
    const entries = Object.entries(value as object);
    if (entries.length > 0) out.push(varint(entries.length));
    for (const [key, item] of entries) {
      if (type.kind === "map") out.push(sized(Buffer.from(key)));
      write(type.items, item, `${path}[${key}]`, out);
    }
    out.push(varint(0));
  } else {
    const bytes = scalar(type, value);
    if (!bytes) throw refuse(`must be ${expected(type)}`);
    out.push(bytes);
  }
}

/** `value` is JSON with lossless numbers. */
export function encodeAvro(type: AvroType, value: unknown): Buffer {
  const out: Buffer[] = [];
  write(type, value, "", out);
  return (type.kind === "bytes" && !isDecimal(type) && bytesOf(type, value)) || Buffer.concat(out);
}
