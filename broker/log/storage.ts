import { crc32c } from "@node-rs/crc32";
import type { Clock } from "../system/clock";
import type { Disk } from "../system/disk";
import type { Host, Report } from "../system/host";
import { Limiter } from "../system/limiter";

/** Leaves most of a limit of 1,024 open files to sockets. */
const MAX_OPEN_FILES = 256;
/** Each sync keeps a file open while it waits for the thread pool. */
const MAX_SYNCS_IN_FLIGHT = 32;
const MAX_BRIEF_SYNC_BYTES = 256 * 1024;
const CHECKSUM_BYTES = 4;

/** The disk as the logs see it: any number of files behind a bounded number of descriptors. */
export class Storage {
  readonly disk: Disk;
  readonly clock: Clock;
  readonly report: Report;
  readonly syncs = new Limiter(MAX_SYNCS_IN_FLIGHT);
  /** The shared syncs that are running or waiting for their turn. */
  syncsWanted = 0;
  readonly openFiles = new Set<File>();

  constructor(host: Host) {
    this.disk = host.disk;
    this.clock = host.clock;
    this.report = host.report;
  }

  syncFolder(path: string): Promise<void> {
    return this.syncs.run(() => this.disk.syncFolder(path));
  }

  /** Uses a file that is not needed afterwards. */
  withFile<Result>(path: string, use: (file: File) => Result): Result {
    const file = new File(this, path);
    try {
      return use(file);
    } finally {
      file.close();
    }
  }

  /** For what can be rebuilt: it is not synced, and a checksum tells whether it survived. */
  writeChecked(path: string, content: Buffer): void {
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32BE(crc32c(content));
    this.withFile(`${path}.tmp`, (file) => {
      file.truncate(0);
      file.write(Buffer.concat([checksum, content]), 0);
    });
    this.disk.rename(`${path}.tmp`, path);
  }

  readChecked(path: string): Buffer | undefined {
    if (!this.disk.exists(path)) return undefined;
    const stored = this.withFile(path, (file) => file.readAll());
    const content = stored.subarray(CHECKSUM_BYTES);
    return content.length > 0 && stored.readUInt32BE() === crc32c(content) ? content : undefined;
  }
}

/** Opens itself when it is used, and may be closed at any time in between. */
export class File {
  private descriptor?: number;
  private syncsInFlight = 0;
  private unsyncedBytes = 0;
  private closeAfterSync = false;

  constructor(
    private readonly storage: Storage,
    public path: string,
  ) {}

  stat(): { size: number; mtimeMs: number } {
    return this.storage.disk.stat(this.open());
  }

  /** Shorter than `length` only where the file ends. */
  read(position: number, length: number, into: Buffer = Buffer.allocUnsafe(length)): Buffer {
    const view = into.length === length ? into : into.subarray(0, length);
    const count = this.storage.disk.read(this.open(), view, position);
    return count === length ? view : view.subarray(0, count);
  }

  readAll(): Buffer {
    return this.read(0, this.stat().size);
  }

  write(bytes: Buffer, position: number): void {
    this.unsyncedBytes += bytes.length;
    let written = this.storage.disk.write(this.open(), bytes, position);
    // A short write comes before the error that explains it.
    while (written < bytes.length) {
      written += this.storage.disk.write(this.open(), bytes.subarray(written), position + written);
    }
  }

  truncate(size: number): void {
    this.storage.disk.truncate(this.open(), size);
  }

  sync(): Promise<void> {
    return this.storage.syncs.run(async () => {
      const descriptor = this.open();
      const brief = this.storage.syncsWanted === 1 && this.unsyncedBytes <= MAX_BRIEF_SYNC_BYTES;
      this.unsyncedBytes = 0;
      this.syncsInFlight++;
      try {
        await this.storage.disk.sync(descriptor, brief);
      } finally {
        if (--this.syncsInFlight === 0 && this.closeAfterSync) this.close();
      }
    });
  }

  rename(path: string): void {
    this.storage.disk.rename(this.path, path);
    this.path = path;
  }

  remove(): Promise<void> {
    this.close();
    return this.storage.disk.remove(this.path);
  }

  close(): void {
    this.closeAfterSync = this.syncsInFlight > 0;
    if (this.descriptor === undefined || this.closeAfterSync) return;
    this.storage.openFiles.delete(this);
    const descriptor = this.descriptor;
    this.descriptor = undefined;
    this.storage.disk.close(descriptor);
  }

  /** The file that has been open longest makes room: reopening a busy one costs less than tracking every use. */
  open(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    const { openFiles, disk } = this.storage;
    for (const file of openFiles) {
      if (openFiles.size < MAX_OPEN_FILES) break;
      file.close();
    }
    this.descriptor = disk.open(this.path);
    openFiles.add(this);
    return this.descriptor;
  }
}
