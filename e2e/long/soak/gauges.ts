import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { usage } from "@/e2e/support/usage";

/** The file of a thread that has ended is no longer renewed. */
const STALE_MS = 30_000;

/** The variables that make a server report its heaps to a folder. */
export const probeEnv = (folder: string) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "heap-probe.cjs"))}`,
  HEAP_PROBE_FOLDER: folder,
});

function heapMbOf(pid: number, folder: string) {
  const files = readdirSync(folder)
    .filter((name) => name.startsWith(`${pid}-`) && name.endsWith(".bytes"))
    .map((name) => join(folder, name))
    .filter((file) => Date.now() - statSync(file).mtimeMs < STALE_MS);
  return files.reduce((sum, file) => sum + Number(readFileSync(file, "utf8")), 0) / 1e6;
}

function isSocket(path: string) {
  try {
    return readlinkSync(path).startsWith("socket:");
  } catch {
    // It was closed after the listing.
    return false;
  }
}

/** What a server holds now, as Linux counts it. */
export function gaugesOf(pid: number, probeFolder: string) {
  const { residentMb, handles } = usage(pid);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  return {
    heapMb: heapMbOf(pid, probeFolder),
    residentMb,
    handles,
    connections: readdirSync(`/proc/${pid}/fd`).filter((fd) => isSocket(`/proc/${pid}/fd/${fd}`)).length,
    threads: readdirSync(`/proc/${pid}/task`).length,
    children: children.split(" ").filter(Boolean).length,
  };
}
