import { doubleJson, floatJson } from "../json";
import { calendarOf, decimalText, isDecimal } from "./logical";
import { type AvroOf, type AvroType, isOptional } from "./types";

// Not avsc: it believes any count in the bytes, so that six of them exhaust the memory, and it rounds longs.

/** Nulls and empty records take no bytes, so the bytes alone do not limit the work. */
const VALUES_PER_BYTE = 32;
const FREE_VALUES = 10_000;

class Cursor {
  position = 0;
  #valuesLeft: number;

  constructor(readonly bytes: Buffer) {
    this.#valuesLeft = FREE_VALUES + VALUES_PER_BYTE * bytes.length;
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length < 0 || length > this.bytes.length - this.position) throw new Error("they end too soon");
    this.position += length;
    return this.position - length;
  }

  spend(values: number) {
    this.#valuesLeft -= values;
    if (this.#valuesLeft < 0) throw new Error("they claim more values than they can hold");
  }

  /** A number up to 49 bits, which is much faster. */
  long(): number | bigint {
    let zigzag = 0;
    for (let weight = 1; weight < 2 ** 49; weight *= 128) {
      const byte = this.bytes[this.skip(1)] as number;
      zigzag += (byte & 127) * weight;
      if (byte < 128) return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
    let wide = BigInt(zigzag);
    for (let shift = 49n; shift < 64n; shift += 7n) {
      const byte = this.bytes[this.skip(1)] as number;
      wide |= BigInt(byte & 127) << shift;
      if (byte < 128) return BigInt.asIntN(64, (wide >> 1n) ^ -(wide & 1n));
    }
    throw new Error("a number has more than 64 bits");
  }

  take(length = Number(this.long())): Buffer {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  string(): string {
    return JSON.stringify(this.bytes.toString("utf8", this.skip(Number(this.long())), this.position));
  }

  oneOf<Choice>(choices: Choice[], what: string): Choice {
    const index = Number(this.long());
    const choice = choices[index];
    if (choice === undefined) throw new Error(`${what} has no choice ${index}`);
    return choice;
  }

  /** The items of an array or a map, with commas between. */
  blocks(item: Read): string {
    let json = "";
    for (let count = Number(this.long()); count !== 0; count = Number(this.long())) {
      // A negative count is followed by the block's size.
      if (count < 0) this.long();
      this.spend(Math.abs(count));
      for (let left = Math.abs(count); left > 0; left--) json += json ? `,${item(this)}` : item(this);
    }
    return json;
  }
}

type Read = (cursor: Cursor) => string;

function recordReader(type: AvroOf<"record">, known: Map<AvroType, Read>): Read {
  const fields: { label: string; read: Read }[] = [];
  const read: Read = (cursor) => {
    cursor.spend(fields.length);
    let json = "{";
    for (const field of fields) json += field.label + field.read(cursor);
    return `${json}}`;
  };
  known.set(type, read);
  for (const { name, type: inner } of type.fields) {
    fields.push({ label: `${fields.length ? "," : ""}"${name}":`, read: readerOf(inner, known) });
  }
  return read;
}

function readerOf(type: AvroType, known: Map<AvroType, Read>): Read {
  switch (type.kind) {
    case "null":
      return () => "null";
    case "boolean":
      return (cursor) => (cursor.bytes[cursor.skip(1)] ? "true" : "false");
    case "int":
    case "long": {
      const calendar = calendarOf(type);
      return (cursor) => {
        const value = cursor.long();
        const time = calendar?.show(value);
        return time ? `"${time}"` : `${value}`;
      };
    }
    case "float":
      return (cursor) => floatJson(cursor.bytes.readFloatLE(cursor.skip(4)));
    case "double":
      return (cursor) => doubleJson(cursor.bytes.readDoubleLE(cursor.skip(8)));
    case "string":
      return (cursor) => cursor.string();
    case "bytes":
    case "fixed": {
      const size = type.kind === "fixed" ? type.size : undefined;
      if (isDecimal(type)) return (cursor) => decimalText(cursor.take(size), type.scale);
      return (cursor) => `"${cursor.take(size).toString("base64")}"`;
    }
    case "enum":
      return (cursor) => `"${cursor.oneOf(type.symbols, type.name)}"`;
    case "array": {
      const item = readerOf(type.items, known);
      return (cursor) => `[${cursor.blocks(item)}]`;
    }
    case "map": {
      const value = readerOf(type.items, known);
      const entry: Read = (cursor) => `${cursor.string()}:${value(cursor)}`;
      return (cursor) => `{${cursor.blocks(entry)}}`;
    }
    case "union": {
      const isBare = isOptional(type);
      const branches = type.branches.map((branch): Read => {
        const read = readerOf(branch, known);
        const label = JSON.stringify(branch.name);
        return isBare || branch.kind === "null" ? read : (cursor) => `{${label}:${read(cursor)}}`;
      });
      return (cursor) => cursor.oneOf(branches, "a union")(cursor);
    }
    case "record":
      return known.get(type) ?? recordReader(type, known);
  }
}

/** Goes from the bytes straight to JSON text, with no object for a value. */
export function avroDecoder(type: AvroType): (payload: Buffer) => string {
  const read = readerOf(type, new Map());
  return (payload) => {
    const cursor = new Cursor(payload);
    // Confluent's serializers write the schema "bytes" with no length.
    if (type.kind === "bytes" && !isDecimal(type)) return `"${payload.toString("base64")}"`;
    const json = read(cursor);
    if (cursor.position < payload.length)
      throw new Error(`${payload.length - cursor.position} are left over`);
    return json;
  };
}
