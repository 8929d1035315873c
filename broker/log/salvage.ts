import {
  BATCH_HEADER_BYTES,
  BATCH_MAGIC,
  BatchField,
  type BatchHeader,
  hasValidCrc,
  readBatchHeader,
} from "@/lib/wire/records";
import { FileWindow } from "./file-window";
import { MAX_SEGMENT_OFFSETS } from "./partition-log";
import { isPlausible, type Segment } from "./segment";
import type { Storage } from "./storage";

const SECTOR_BYTES = 512;
const STEP_BYTES = 256 * 1024;

export interface Damage {
  position: number;
  size: number;
  /** The first offset that may have been in it. */
  offset: number;
}

export type Piece = { batch: Buffer; header: BatchHeader } | { damage: Damage };

/** Reads a segment file that cannot be trusted, as sound batches and the damage between them. */
export class Salvage {
  private readonly window: FileWindow;
  private nextOffset: number;

  /** No sound batch reaches `limitOffset`. */
  constructor(
    private readonly segment: Segment,
    readonly fileSize: number,
    private readonly limitOffset = segment.baseOffset + MAX_SEGMENT_OFFSETS + 1,
  ) {
    this.window = new FileWindow(segment.file, fileSize);
    this.nextOffset = segment.baseOffset;
  }

  *pieces(from = 0, firstOffset = this.segment.baseOffset): Generator<Piece> {
    this.nextOffset = firstOffset;
    for (let position = from; position < this.fileSize; ) {
      const sound = this.soundBatchAt(position);
      if (sound) {
        this.nextOffset = sound.header.lastOffset + 1;
        position += sound.header.size;
        yield sound;
      } else {
        const damage = { position, size: this.nextBatchAfter(position) - position, offset: this.nextOffset };
        position += damage.size;
        yield { damage };
      }
    }
  }

  /** A sector that never reached the disk reads as zeros. Nothing after it can have been synced. */
  hasUnwrittenSector({ position, size, offset }: Damage): boolean {
    // Any batch begins with the zeros of a small offset, which tell nothing.
    const leadingZeros = 8 - Math.ceil(offset.toString(16).length / 2);
    for (let start = position; start < position + size; ) {
      const restOfSector = this.window.view(start, SECTOR_BYTES - (start % SECTOR_BYTES));
      if (restOfSector.length > leadingZeros && restOfSector.every((byte) => byte === 0)) return true;
      start += restOfSector.length;
    }
    return false;
  }

  /** Copies the bytes to a file of their own, so that nothing is ever thrown away unseen. */
  async setAside({ position, size, offset }: Damage, storage: Storage): Promise<void> {
    const path = this.segment.pathWith(`.${offset}-${storage.clock.now()}.damaged`);
    try {
      await storage.withFile(path, (file) => {
        for (let done = 0; done < size; done += STEP_BYTES) {
          file.write(this.window.view(position + done, Math.min(STEP_BYTES, size - done)), done);
        }
        return file.sync();
      });
    } catch (error) {
      storage.report("error", `${path} could not be written: ${(error as Error).message}`);
    }
    storage.report(
      "warn",
      `${size} damaged or unfinished bytes from offset ${offset} on were set aside in ${path}`,
    );
  }

  private headerAt(position: number): BatchHeader | undefined {
    const bytes = this.window.view(position, BATCH_HEADER_BYTES);
    return bytes.length === BATCH_HEADER_BYTES ? readBatchHeader(bytes) : undefined;
  }

  private soundBatchAt(position: number) {
    const header = this.headerAt(position);
    if (!header || !isPlausible(header, this.fileSize - position)) return undefined;
    if (header.baseOffset < this.nextOffset || header.lastOffset >= this.limitOffset) return undefined;
    const batch = this.window.view(position, header.size);
    if (!hasValidCrc(batch)) return undefined;
    // The checksum does not cover the base offset, so a jump ahead must be borne out by the batch that follows.
    const following = header.baseOffset > this.nextOffset ? this.headerAt(position + header.size) : undefined;
    const isContradicted =
      following && following.baseOffset >= this.nextOffset && following.baseOffset <= header.lastOffset;
    return isContradicted ? undefined : { batch, header };
  }

  private nextBatchAfter(position: number): number {
    const header = this.headerAt(position);
    const statedEnd = position + (header?.magic === BATCH_MAGIC ? header.size : 0);
    for (let candidate = position + 1; candidate + BATCH_HEADER_BYTES <= this.fileSize; candidate++) {
      const ahead = this.window.view(candidate + BatchField.Magic, SECTOR_BYTES);
      const distance = ahead.indexOf(BATCH_MAGIC);
      candidate += distance < 0 ? ahead.length - 1 : distance;
      if (distance < 0 || !this.soundBatchAt(candidate)) continue;
      // A record's value may hold a batch of its own. Only a damaged length puts a real one inside another.
      const length = candidate - position;
      if (
        candidate >= statedEnd ||
        (length >= BATCH_HEADER_BYTES && hasValidCrc(this.window.view(position, length)))
      ) {
        return candidate;
      }
    }
    return this.fileSize;
  }
}
