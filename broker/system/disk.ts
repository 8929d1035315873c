import fs from "node:fs";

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
  sync(descriptor: number): Promise<void>;
  syncFolder(path: string): Promise<void>;
  list(path: string): string[];
  exists(path: string): boolean;
  makeFolder(path: string): void;
  rename(from: string, to: string): void;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): Promise<void>;
  space(path: string): { totalBytes: number; freeBytes: number };
}

export const systemDisk: Disk = {
  open: (path) => fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600),
  close: fs.closeSync,
  read: (descriptor, into, position) => fs.readSync(descriptor, into, 0, into.length, position),
  write: (descriptor, bytes, position) => fs.writeSync(descriptor, bytes, 0, bytes.length, position),
  truncate: fs.ftruncateSync,
  stat: (descriptor) => fs.fstatSync(descriptor),
  sync: (descriptor) =>
    new Promise((resolve, reject) =>
      fs.fdatasync(descriptor, (error) => (error ? reject(error) : resolve())),
    ),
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
