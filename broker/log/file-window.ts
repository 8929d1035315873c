import type { File } from "./storage";

const MAX_READ_AHEAD_BYTES = 512 * 1024;

/** Reads through a file in growing steps. Unless it is `lent`, a view stays valid after the window has moved on. */
export class FileWindow {
  private start = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private room?: Buffer;

  constructor(
    private readonly file: File,
    readonly end: number,
    private readAheadBytes = MAX_READ_AHEAD_BYTES,
    private readonly lent = false,
  ) {}

  /** Shorter than `length` only at the end. */
  view(position: number, length: number): Buffer {
    const stop = Math.min(position + length, this.end);
    if (position < this.start || stop > this.start + this.bytes.length) {
      const size = Math.min(Math.max(length, this.readAheadBytes), this.end - position);
      if (!this.lent || !this.room || this.room.length < size) this.room = Buffer.allocUnsafe(size);
      this.bytes = this.file.read(position, size, this.room);
      this.start = position;
      this.readAheadBytes = Math.min(this.readAheadBytes * 2, MAX_READ_AHEAD_BYTES);
    }
    return this.bytes.subarray(position - this.start, stop - this.start);
  }
}
