// Fresh memory for every large fetch costs a full garbage collection each 32 MB, a third of a search's time.

export const FULL_FETCH_BYTES = 4 * 1024 * 1024;

/** With room for the fields around the records. */
const FRAME_BYTES = FULL_FETCH_BYTES + 64 * 1024;
const MAX_SPARE_BYTES = 8 * FRAME_BYTES;

/** The oldest first. One that holds a larger batch has a multiple of the usual size. */
const spare: Buffer[] = [];

export const spareFrames = {
  take(length: number): Buffer | undefined {
    if (length < FRAME_BYTES / 4 || length > MAX_SPARE_BYTES) return undefined;
    const size = Math.ceil(length / FRAME_BYTES) * FRAME_BYTES;
    const at = spare.findLastIndex((frame) => frame.length === size);
    return at < 0 ? Buffer.allocUnsafeSlow(size) : spare.splice(at, 1)[0];
  },
};

/** Takes any view of an answer, once nothing will read any part of that answer again. */
export function reuseFrame({ buffer }: Buffer): void {
  if (buffer.byteLength % FRAME_BYTES !== 0) return;
  spare.push(Buffer.from(buffer));
  while (spare.reduce((bytes, { length }) => bytes + length, 0) > MAX_SPARE_BYTES) spare.shift();
}
