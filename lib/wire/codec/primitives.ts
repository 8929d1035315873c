import { MalformedError } from "./reader";
import type { Format, Read, Type, Write } from "./type";

function fixed<Value>(kind: string, fallback: Value, read: Read<Value>, write: Write<Value>): Type<Value> {
  return { kind, fallback, reader: () => read, writer: () => write };
}

// biome-ignore-start format: one line for each type reads as a table
export const boolean = fixed<boolean>(
  "bool",
  false,
  (r) => r.int8() !== 0,
  (w, value) => w.int8(value ? 1 : 0),
);
export const int8 = fixed<number>(
  "int8",
  0,
  (r) => r.int8(),
  (w, value) => w.int8(value),
);
export const int16 = fixed<number>(
  "int16",
  0,
  (r) => r.int16(),
  (w, value) => w.int16(value),
);
export const uint16 = fixed<number>(
  "uint16",
  0,
  (r) => r.int16() & 0xffff,
  (w, value) => w.uint16(value),
);
export const int32 = fixed<number>(
  "int32",
  0,
  (r) => r.int32(),
  (w, value) => w.int32(value),
);
export const int64 = fixed<bigint>(
  "int64",
  0n,
  (r) => r.int64(),
  (w, value) => w.int64(value),
);
export const float64 = fixed<number>(
  "float64",
  0,
  (r) => r.bytes(8).readDoubleBE(),
  (w, value) => w.float64(value),
);
// biome-ignore-end format: end of the table

export const ZERO_UUID = "AAAAAAAAAAAAAAAAAAAAAA";

/** Held as Kafka prints it, in base64url, so that it can be compared and be a key. */
export const uuid = fixed<string>(
  "uuid",
  ZERO_UUID,
  (reader) => reader.text(16, "base64url"),
  (writer, value) => writer.text(value, 16, "base64url"),
);

/** Reads a length prefix, where -1 stands for null. */
function lengthReader({ flexible, nullable }: Format, classic: Read<number>): Read<number> {
  return (reader) => {
    const length = flexible ? reader.unsignedVarint() - 1 : classic(reader);
    if (length < 0 && !nullable) throw new MalformedError("A field that cannot be null is null");
    return length;
  };
}

function lengthWriter({ flexible }: Format, classic: Write<number>): Write<number> {
  return flexible ? (writer, length) => writer.unsignedVarint(length + 1) : classic;
}

/** Null passes through the readers and writers below only where `nullable` has put it into the type. */
const NULL = null as never;
const MAX_STRING_BYTES = 0x7fff;

export const string: Type<string> = {
  kind: "string",
  fallback: "",
  reader(format) {
    const readLength = lengthReader(format, int16.reader(format));
    return (reader) => {
      const length = readLength(reader);
      if (length > MAX_STRING_BYTES) throw new MalformedError(`A string of ${length} bytes is too long`);
      if (length < 0) return NULL;
      const text = reader.text(length);
      // Each byte that is not UTF-8 becomes three, and whatever is read must be fit to be written again.
      if (length * 3 > MAX_STRING_BYTES && Buffer.byteLength(text) > MAX_STRING_BYTES) {
        throw new MalformedError("A string is too long once its invalid bytes are replaced");
      }
      return text;
    };
  },
  writer(format) {
    const writeLength = lengthWriter(format, int16.writer(format));
    return (writer, value) => {
      if (value === null) return writeLength(writer, -1);
      const length = Buffer.byteLength(value);
      if (length > MAX_STRING_BYTES) throw new MalformedError(`A string of ${length} bytes is too long`);
      writeLength(writer, length);
      writer.text(value, length);
    };
  },
};

/** Record batches, as a view of the frame that they came in. */
export const records: Type<Buffer> = {
  kind: "records",
  fallback: Buffer.alloc(0),
  reader(format) {
    const readLength = lengthReader(format, int32.reader(format));
    return (reader) => {
      const length = readLength(reader);
      return length < 0 ? NULL : reader.bytes(length);
    };
  },
  writer(format) {
    const writeLength = lengthWriter(format, int32.writer(format));
    return (writer, value) => {
      if (value === null) return writeLength(writer, -1);
      writeLength(writer, value.length);
      writer.bytes(value);
    };
  },
};

/** A copy, since these are kept for long and a view would keep its whole frame alive. */
export const bytes: Type<Buffer> = {
  ...records,
  kind: "bytes",
  reader(format) {
    const read = records.reader(format);
    return (reader) => {
      const view = read(reader);
      return view && Buffer.from(view);
    };
  },
};

export function array<Value, Input>(element: Type<Value, Input>): Type<Value[], readonly Input[]> {
  return {
    kind: "array",
    element,
    fallback: Object.freeze([]) as never,
    reader(format) {
      const readLength = lengthReader(format, int32.reader(format));
      const readElement = element.reader({ ...format, nullable: false });
      return (reader) => {
        const length = readLength(reader);
        if (length < 0) return NULL;
        reader.claimEntries(length);
        const values = new Array<Value>(length);
        for (let index = 0; index < length; index++) values[index] = readElement(reader);
        return values;
      };
    },
    writer(format) {
      const writeLength = lengthWriter(format, int32.writer(format));
      const writeElement = element.writer({ ...format, nullable: false });
      return (writer, values) => {
        if (values === null) return writeLength(writer, -1);
        writeLength(writer, values.length);
        for (const value of values) writeElement(writer, value);
      };
    },
  };
}
