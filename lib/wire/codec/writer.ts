/** From this size on, passing bytes along as a piece of their own is cheaper than copying them. */
const PASS_THROUGH_BYTES = 4096;
const MAX_PIECE_BYTES = 256 * 1024;

/** Collects output as a list of pieces, so that record batches reach the socket without a copy. */
export class Writer {
  private readonly pieces: Buffer[] = [];
  private piecesLength = 0;
  private buffer = Buffer.allocUnsafe(128);
  private start = 0;
  private position = 0;

  get length(): number {
    return this.piecesLength + this.position - this.start;
  }

  int8(value: number): void {
    this.position = this.room(1).writeInt8(value, this.position);
  }

  int16(value: number): void {
    this.position = this.room(2).writeInt16BE(value, this.position);
  }

  uint16(value: number): void {
    this.position = this.room(2).writeUInt16BE(value, this.position);
  }

  int32(value: number): void {
    this.position = this.room(4).writeInt32BE(value, this.position);
  }

  int64(value: bigint): void {
    const approximate = Number(value);
    if (Number.isSafeInteger(approximate)) {
      this.position = writeInt64(this.room(8), approximate, this.position);
    } else {
      this.position = this.room(8).writeBigInt64BE(value, this.position);
    }
  }

  float64(value: number): void {
    this.position = this.room(8).writeDoubleBE(value, this.position);
  }

  unsignedVarint(value: number): void {
    const buffer = this.room(10);
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 128)) buffer[this.position++] = (rest % 128) | 0x80;
    buffer[this.position++] = rest;
  }

  /** Serves for varlongs too, up to 2^52. */
  varint(value: number): void {
    this.unsignedVarint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  text(value: string, byteLength: number, encoding: BufferEncoding = "utf8"): void {
    this.room(byteLength).write(value, this.position, byteLength, encoding);
    this.position += byteLength;
  }

  bytes(value: Buffer): void {
    if (value.length >= PASS_THROUGH_BYTES) {
      this.closePiece();
      this.addPiece(value);
    } else {
      this.room(value.length).set(value, this.position);
      this.position += value.length;
    }
  }

  finish(): Buffer[] {
    this.closePiece();
    return this.pieces;
  }

  toBuffer(): Buffer {
    const pieces = this.finish();
    return pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
  }

  private room(length: number): Buffer {
    if (this.position + length > this.buffer.length) {
      this.closePiece();
      this.buffer = Buffer.allocUnsafe(Math.max(length, Math.min(this.buffer.length * 4, MAX_PIECE_BYTES)));
      this.start = 0;
      this.position = 0;
    }
    return this.buffer;
  }

  private closePiece(): void {
    if (this.position > this.start) this.addPiece(this.buffer.subarray(this.start, this.position));
    this.start = this.position;
  }

  private addPiece(piece: Buffer): void {
    this.pieces.push(piece);
    this.piecesLength += piece.length;
  }
}

/** Writes a safe integer as an int64 without making a bigint. Returns the position after it. */
export function writeInt64(buffer: Buffer, value: number, position: number): number {
  const high = Math.floor(value / 2 ** 32);
  buffer.writeInt32BE(high, position);
  return buffer.writeUInt32BE(value - high * 2 ** 32, position + 4);
}
