import fs from "node:fs";
import { promisify } from "node:util";

/**
 * Injected, so that tests can cut the power. Reads and writes are synchronous: they end in the page cache, and a
 * trip through the thread pool would cost more than they do.
 */
export interface Disk {
  /** Opens for reading and writing, and creates the file if it is missing. */
  open(path: string): number;
  close(descriptor: number): void;
  /** Both return how many bytes were moved. */
  read(descriptor: number, into: Buffer, position: number): number;
  write(descriptor: number, bytes: Buffer, position: number): number;
  truncate(descriptor: number, size: number): void;
  stat(descriptor: number): { size: number; mtimeMs: number };
  /** A sync is `brief` when it covers few bytes and no other is waiting. */
  sync(descriptor: number, brief?: boolean): Promise<void>;
  syncFolder(path: string): Promise<void>;
  list(path: string): string[];
  exists(path: string): boolean;
  makeFolder(path: string): void;
  rename(from: string, to: string): void;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): Promise<void>;
  space(path: string): { totalBytes: number; freeBytes: number };
}

const QUICK_SYNC_MS = 1;
const fdatasync = promisify(fs.fdatasync);
/** A moving average. One slow sync sends the next ones back to the thread pool. */
let briefSyncMs = 2 * QUICK_SYNC_MS;

/** On a quick disk, waking a thread of the pool and being woken by it takes longer than a brief sync does. */
async function sync(descriptor: number, brief = false): Promise<void> {
  const startedMs = performance.now();
  if (brief && briefSyncMs < QUICK_SYNC_MS) fs.fdatasyncSync(descriptor);
  else await fdatasync(descriptor);
  if (brief) briefSyncMs += (performance.now() - startedMs - briefSyncMs) / 4;
}

export const systemDisk: Disk = {
  open: (path) => fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600),
  close: fs.closeSync,
  read: (descriptor, into, position) => fs.readSync(descriptor, into, 0, into.length, position),
  write: (descriptor, bytes, position) => fs.writeSync(descriptor, bytes, 0, bytes.length, position),
  truncate: fs.ftruncateSync,
  stat: (descriptor) => fs.fstatSync(descriptor),
  sync,
  async syncFolder(path) {
    // Windows cannot sync a folder, and journals its entries by itself.
    if (process.platform === "win32") return;
    const descriptor = fs.openSync(path, "r");
    await new Promise<void>((resolve, reject) =>
      fs.fsync(descriptor, (error) => (error ? reject(error) : resolve())),
    ).finally(() => fs.closeSync(descriptor));
  },
  list: (path) => fs.readdirSync(path),
  exists: fs.existsSync,
  makeFolder: (path) => void fs.mkdirSync(path, { recursive: true, mode: 0o700 }),
  rename: fs.renameSync,
  remove: (path) => fs.promises.rm(path, { recursive: true, force: true }),
  space(path) {
    const { blocks, bavail, bsize } = fs.statfsSync(path);
    return { totalBytes: blocks * bsize, freeBytes: bavail * bsize };
  },
};

/** For a folder that is thrown away at the end, where there is nothing for a sync to protect. */
export const scratchDisk: Disk = { ...systemDisk, sync: async () => {}, syncFolder: async () => {} };
