import { basename, dirname } from "node:path";
import { nextTurn } from "./fake-clock";
import { seeded } from "./random";

const SECTOR_BYTES = 512;
const EMPTY = Buffer.alloc(0);

const failure = (code, path = "") => Object.assign(new Error(`${code}: ${path}`), { code, syscall: "fake" });
const newFolder = (entries = new Map()) => ({ entries, synced: new Map(entries), changes: [] });
/** Contents are replaced and never changed in place, so a sync can keep a reference. */
const newFile = (bytes = EMPTY) => ({ bytes, synced: bytes });

/** A disk in memory that promises no more than POSIX does: only what was synced outlives a power cut. */
export class FakeDisk {
  freeBytes = Number.POSITIVE_INFINITY;
  failsSyncs = false;
  ignoresCase = false;
  /** While set, syncs wait for it. */
  syncGate = undefined;
  syncCount = 0;
  /** Called before each change, so that a test can crash anywhere. */
  onChange = () => {};
  descriptors = new Map();
  nextDescriptor = 3;

  constructor(
    public random = seeded(0),
    public root = newFolder(new Map([["data", newFolder()]])),
  ) {}

  /** The disk as a restart finds it. Unless `tears`, all that was not synced is gone. */
  afterPowerCut({ tears = false } = {}) {
    const survivor = (node) => {
      if (!node.entries) return newFile(tears ? this.torn(node) : node.synced);
      const entries = new Map(node.synced);
      for (const change of node.changes) if (tears && this.random.chance(0.5)) applyChange(entries, change);
      return newFolder(new Map([...entries].map(([name, child]) => [name, survivor(child)])));
    };
    return new FakeDisk(this.random, survivor(this.root));
  }

  /** The system lives on, with its cache. */
  afterKill() {
    const copies = new Map();
    const copyEntries = (entries) => new Map([...entries].map(([name, node]) => [name, node && copy(node)]));
    const copy = (node) => {
      if (!copies.has(node)) {
        const { entries, synced, changes } = node;
        copies.set(
          node,
          entries
            ? {
                entries: copyEntries(entries),
                synced: copyEntries(synced),
                changes: changes.map(copyEntries),
              }
            : { ...node },
        );
      }
      return copies.get(node);
    };
    return new FakeDisk(this.random, copy(this.root));
  }

  /** Every file's path, for tests that look at the files or damage them. */
  paths(pattern = /./, folder = "/data") {
    return this.list(folder)
      .sort()
      .flatMap((name) => {
        const path = `${folder}/${name}`;
        if (this.find(path).entries) return this.paths(pattern, path);
        return pattern.test(path) ? path : [];
      });
  }

  bytesOf(path) {
    return Buffer.from(this.find(path).bytes);
  }

  replace(path, bytes) {
    Object.assign(this.find(path), newFile(bytes));
  }

  open(path) {
    if (!this.find(path)) this.change(path, newFile());
    this.descriptors.set(this.nextDescriptor, this.find(path));
    return this.nextDescriptor++;
  }

  close(descriptor) {
    if (!this.descriptors.delete(descriptor)) throw failure("EBADF");
  }

  read(descriptor, into, position) {
    const { bytes } = this.descriptors.get(descriptor);
    return position >= bytes.length ? 0 : bytes.copy(into, 0, position);
  }

  write(descriptor, bytes, position) {
    this.onChange();
    const count = Math.min(bytes.length, this.freeBytes);
    if (count === 0) throw failure("ENOSPC");
    this.freeBytes -= count;
    const file = this.descriptors.get(descriptor);
    const next = Buffer.concat([file.bytes], Math.max(file.bytes.length, position + count));
    bytes.copy(next, position, 0, count);
    file.bytes = next;
    return count;
  }

  truncate(descriptor, size) {
    this.onChange();
    const file = this.descriptors.get(descriptor);
    file.bytes = Buffer.concat([file.bytes], size);
  }

  stat(descriptor) {
    return { size: this.descriptors.get(descriptor).bytes.length, mtimeMs: 0 };
  }

  async sync(descriptor) {
    const file = this.descriptors.get(descriptor);
    const { bytes } = file;
    file.syncsStarted = (file.syncsStarted ?? 0) + 1;
    const number = file.syncsStarted;
    await this.syncDelay();
    if (number > (file.lastSync ?? 0)) Object.assign(file, { synced: bytes, lastSync: number });
  }

  async syncFolder(path) {
    const folder = this.folder(path);
    const covered = new Set(folder.changes);
    await this.syncDelay();
    while (covered.has(folder.changes[0])) applyChange(folder.synced, folder.changes.shift());
  }

  list(path) {
    return [...this.folder(path).entries.keys()];
  }

  exists(path) {
    return this.find(path) !== undefined;
  }

  makeFolder(path) {
    if (this.find(path)) return;
    this.makeFolder(dirname(path));
    this.change(path, newFolder());
  }

  rename(from, to) {
    const node = this.find(from);
    if (!node) throw failure("ENOENT", from);
    this.change(to, node, from);
  }

  async remove(path) {
    await nextTurn();
    if (this.find(path)) this.change(path, undefined);
  }

  space() {
    return { totalBytes: 2 ** 40, freeBytes: Math.min(this.freeBytes, 2 ** 40) };
  }

  torn({ bytes, synced }) {
    if (bytes === synced) return bytes;
    const { below, chance } = this.random;
    const [short, long] = [bytes.length, synced.length].sort((left, right) => left - right);
    const result = Buffer.concat([synced], chance(0.5) ? bytes.length : short + below(long - short + 1));
    const keepsAll = chance(0.4);
    for (let start = 0; start < Math.min(result.length, bytes.length); start += SECTOR_BYTES) {
      if (keepsAll || chance(0.7)) bytes.copy(result, start, start, start + SECTOR_BYTES);
    }
    return result;
  }

  async syncDelay() {
    this.syncCount++;
    for (let turns = 1 + this.random.below(3); turns > 0; turns--) await nextTurn();
    await this.syncGate;
    this.onChange();
    if (this.failsSyncs) throw failure("EIO");
  }

  find(path) {
    const names = path.split("/").filter(Boolean);
    return names.reduce((node, name) => node?.entries?.get(this.keyIn(node, name)), this.root);
  }

  keyIn({ entries }, name) {
    return (
      (this.ignoresCase && [...entries.keys()].find((key) => key.toLowerCase() === name.toLowerCase())) ||
      name
    );
  }

  folder(path) {
    const folder = this.find(path);
    if (!folder?.entries) throw failure("ENOENT", path);
    return folder;
  }

  change(path, node, removedPath = undefined) {
    this.onChange();
    const folder = this.folder(dirname(path));
    const change = new Map([[this.keyIn(folder, basename(path)), node]]);
    if (removedPath) change.set(basename(removedPath), undefined);
    applyChange(folder.entries, change);
    folder.changes.push(change);
  }
}

function applyChange(entries, change) {
  for (const [name, node] of change) node ? entries.set(name, node) : entries.delete(name);
}
