import duckdb, { type Vector } from "@duckdb/node-bindings";
import { allValid, markNull, type PackedColumn } from "./pages";

/** DuckDB's `duckdb_string_t`: a length, then either the text itself or its first four bytes and its address. */
const SLOT_BYTES = 16;
const INLINE_BYTES = 12;
const PREFIX_BYTES = 4;

function copyInto(vector: Vector, values: ArrayBufferView, valid: Uint8Array): void {
  duckdb.copy_data_to_vector(vector, 0, values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, valid.buffer as ArrayBuffer, 0, valid.length);
}

/** A call for each value costs more than the query. So the vector gets all text as one value, and rows point into it. */
function fillText(vector: Vector, bytes: Uint8Array, lengths: Int32Array): void {
  duckdb.vector_assign_string_element_len(vector, 0, bytes);
  const whole = Buffer.from(duckdb.vector_get_data(vector, SLOT_BYTES));
  if (whole.readUInt32LE(0) !== bytes.length) throw new Error("DuckDB did not take a page of text");
  const [low, high] = [whole.readUInt32LE(8), whole.readUInt32LE(12)];

  const slots = new Uint8Array(lengths.length * SLOT_BYTES);
  const words = new Uint32Array(slots.buffer);
  const valid = allValid(lengths.length);
  for (let row = 0, start = 0; row < lengths.length; row++) {
    const length = lengths[row] as number;
    if (length < 0) {
      markNull(valid, row);
      continue;
    }
    words[row * 4] = length;
    const shown = length <= INLINE_BYTES ? length : PREFIX_BYTES;
    for (let at = 0; at < shown; at++) slots[row * SLOT_BYTES + 4 + at] = bytes[start + at] as number;
    if (length > INLINE_BYTES) {
      words[row * 4 + 2] = low + start;
      words[row * 4 + 3] = high + Math.floor((low + start) / 2 ** 32);
    }
    start += length;
  }
  copyInto(vector, slots, valid);
}

export function fillVector(vector: Vector, column: PackedColumn): void {
  if ("lengths" in column) fillText(vector, column.bytes, column.lengths);
  else copyInto(vector, column.numbers, column.valid);
}
