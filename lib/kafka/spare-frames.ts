// Fresh memory for every large fetch costs a full garbage collection each 32 MB, a third of a search's time.

export const FULL_FETCH_BYTES = 4 * 1024 * 1024;

/** With room for the fields around the records. */
const FRAME_BYTES = FULL_FETCH_BYTES + 64 * 1024;
const MAX_SPARE_FRAMES = 4;

const spare: Buffer[] = [];

export const spareFrames = {
  take(length: number): Buffer | undefined {
    if (length < FRAME_BYTES / 4 || length > FRAME_BYTES) return undefined;
    return spare.pop() ?? Buffer.allocUnsafeSlow(FRAME_BYTES);
  },
};

/** Takes any view of an answer, once nothing will read any part of that answer again. */
export function reuseFrame({ buffer }: Buffer): void {
  if (buffer.byteLength === FRAME_BYTES && spare.length < MAX_SPARE_FRAMES) spare.push(Buffer.from(buffer));
}
