/** Below this, the allocator recycles memory well by itself. */
const MIN_POOLED_BYTES = 32 * 1024;
const MAX_SPARE_BYTES = 32 * 1024 * 1024;

const sizeClass = (length: number) => 32 - Math.clz32(length - 1);

/** Fresh memory costs a page fault for every 4 KiB, which is more than reading into it, so large frames share theirs. */
export class BufferPool {
  private readonly spare: Buffer[][] = [];
  private spareBytes = 0;

  /** At least `length` bytes, or undefined where the caller should allocate. */
  take(length: number): Buffer | undefined {
    if (length < MIN_POOLED_BYTES || length > MAX_SPARE_BYTES) return undefined;
    const buffer = this.spare[sizeClass(length)]?.pop();
    this.spareBytes -= buffer?.length ?? 0;
    return buffer ?? Buffer.allocUnsafeSlow(2 ** sizeClass(length));
  }

  giveBack(buffers: Buffer[]): void {
    for (const buffer of buffers) {
      if (this.spareBytes + buffer.length > MAX_SPARE_BYTES) return;
      this.spare[sizeClass(buffer.length)] ??= [];
      this.spare[sizeClass(buffer.length)]?.push(buffer);
      this.spareBytes += buffer.length;
    }
  }

  clear(): void {
    this.spare.length = 0;
    this.spareBytes = 0;
  }
}
