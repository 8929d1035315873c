import { deflateRawSync, inflateRawSync } from "node:zlib";

/** Blocks are small, and setting up zlib's default tables would cost more than compressing one. */
const ZLIB_OPTIONS = { level: 1, memLevel: 5, windowBits: 12, chunkSize: 4096 };

function transpose(bytes: Uint8Array, columns: number): Uint8Array<ArrayBuffer> {
  const rows = bytes.length / columns;
  const result = new Uint8Array(bytes.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      result[column * rows + row] = bytes[row * columns + column] as number;
    }
  }
  return result;
}

/** Neighbouring floats share their high bytes, so those compress well once they lie together. */
export function packFloats(parts: ArrayLike<number>[]) {
  const floats = new Float32Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    floats.set(part, offset);
    offset += part.length;
  }
  return deflateRawSync(transpose(new Uint8Array(floats.buffer), 4), ZLIB_OPTIONS);
}

/** Returns a function that takes the next `count` floats. */
export function unpackFloats(packed: Uint8Array) {
  const bytes = inflateRawSync(packed, ZLIB_OPTIONS);
  const floats = new Float32Array(transpose(bytes, bytes.length / 4).buffer);
  let offset = 0;
  return (count: number) => {
    offset += count;
    return floats.subarray(offset - count, offset);
  };
}
