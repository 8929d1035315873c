/** The bytes do not follow the layout. Nothing after them on the same connection can be trusted. */
export class MalformedError extends Error {
  override name = "MalformedError";
}

/** A cursor over a buffer that never reads past its end. */
export class Reader {
  position = 0;

  /** `entriesLeft` bounds all arrays together, since one byte on the wire can become an object in memory. */
  constructor(
    readonly buffer: Buffer,
    private entriesLeft = Number.POSITIVE_INFINITY,
  ) {}

  get remaining(): number {
    return this.buffer.length - this.position;
  }

  /** Moves on by `length` bytes and returns where they start. */
  skip(length: number): number {
    const start = this.position;
    if (length < 0 || length > this.buffer.length - start) {
      throw new MalformedError(`${length} bytes are expected at position ${start} of ${this.buffer.length}`);
    }
    this.position = start + length;
    return start;
  }

  int8(): number {
    return this.buffer.readInt8(this.skip(1));
  }

  int16(): number {
    return this.buffer.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.buffer.readInt32BE(this.skip(4));
  }

  int64(): bigint {
    const start = this.skip(8);
    const high = this.buffer.readInt32BE(start);
    const low = this.buffer.readUInt32BE(start + 4);
    // One conversion instead of three bigint operations, for the values that fit a double.
    if (high < 0x20_0000 && high >= -0x20_0000) return BigInt(high * 2 ** 32 + low);
    return this.buffer.readBigInt64BE(start);
  }

  unsignedVarint(): number {
    // Most have one or two bytes.
    const first = this.buffer[this.position] as number;
    if (first < 0x80) {
      this.position++;
      return first;
    }
    const second = this.buffer[this.position + 1] as number;
    if (second >= 0x80 || second === undefined) return this.longVarint();
    this.position += 2;
    return (first & 0x7f) | (second << 7);
  }

  private longVarint(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.buffer[this.skip(1)] as number;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw new MalformedError("A varint is longer than 5 bytes");
  }

  varint(): number {
    const zigzag = this.unsignedVarint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Exact up to 2^53, which covers any difference between two real timestamps. */
  varlong(): number {
    let byte = this.buffer[this.skip(1)] as number;
    const negative = byte & 1;
    let value = (byte & 0x7f) >> 1;
    for (let scale = 64; byte >= 0x80; scale *= 128) {
      if (scale > 2 ** 62) throw new MalformedError("A varlong is longer than 10 bytes");
      byte = this.buffer[this.skip(1)] as number;
      value += (byte & 0x7f) * scale;
    }
    return negative ? -value - 1 : value;
  }

  /** A view that shares the buffer's memory: copy it before keeping it. */
  bytes(length: number): Buffer {
    return this.buffer.subarray(this.skip(length), this.position);
  }

  text(length: number, encoding: BufferEncoding = "utf8"): string {
    return this.buffer.toString(encoding, this.skip(length), this.position);
  }

  claimEntries(count: number): void {
    this.entriesLeft -= count;
    if (count < 0 || count > this.remaining || this.entriesLeft < 0) {
      throw new MalformedError(`An array of ${count} entries is too long`);
    }
  }
}
