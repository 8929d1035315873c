import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import type { Host } from "../system/host";

/** Others write to the disk too, so a measurement is trusted for only this much. */
const BYTES_PER_CHECK = 16 * 1024 * 1024;
const MS_PER_CHECK = 1000;

/** Stops producers short of a full disk, so that there is room left to commit, sign in and delete a topic. */
export class DiskReserve {
  private allowanceBytes = 0;
  private checkedAtMs = 0;
  private isExhausted = false;

  constructor(
    private readonly host: Host,
    private readonly folder: string,
    private readonly reserveBytes: number,
  ) {}

  claim(bytes: number, nowMs: number): void {
    if (bytes > this.allowanceBytes || Math.abs(nowMs - this.checkedAtMs) > MS_PER_CHECK)
      this.measure(bytes, nowMs);
    this.allowanceBytes -= bytes;
  }

  private measure(bytes: number, nowMs: number): void {
    const roomBytes = this.host.disk.space(this.folder).freeBytes - this.reserveBytes;
    this.allowanceBytes = Math.min(roomBytes, BYTES_PER_CHECK);
    this.checkedAtMs = nowMs;
    const wasExhausted = this.isExhausted;
    this.isExhausted = bytes > roomBytes;
    if (!this.isExhausted) return;
    const message = `The disk of ${this.folder} is down to its reserve. Producers are refused until there is room.`;
    if (!wasExhausted) this.host.report("error", message);
    throw new Refusal(ErrorCode.KafkaStorageError, message);
  }
}
