import { readdirSync, readFileSync } from "node:fs";

const CLOCK_TICKS_PER_SECOND = 100;

function cpuSecondsOf(pid: number | undefined) {
  const [userTicks, systemTicks] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /, "")
    .split(" ")
    .slice(11);
  return (Number(userTicks) + Number(systemTicks)) / CLOCK_TICKS_PER_SECOND;
}

function megabytesOf(pid: number | undefined, field: string) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
}

/** What some processes have used together, over all their threads, as Linux counts it. */
export function usage(...pids: (number | undefined)[]) {
  const sum = (of: (pid: number | undefined) => number) =>
    pids.reduce<number>((total, pid) => total + of(pid), 0);
  return {
    cpuSeconds: sum(cpuSecondsOf),
    residentMb: sum((pid) => megabytesOf(pid, "VmRSS")),
    peakMb: sum((pid) => megabytesOf(pid, "VmHWM")),
    handles: sum((pid) => readdirSync(`/proc/${pid}/fd`).length),
  };
}

/** Adds to the work's result the CPU that the processes used meanwhile. */
export async function withCpu<Result>(pids: (number | undefined)[], work: () => Promise<Result>) {
  const [before, startedMs] = [usage(...pids).cpuSeconds, performance.now()];
  const result = await work();
  const cpuSeconds = usage(...pids).cpuSeconds - before;
  return { ...result, cpuSeconds, cpuPercent: (cpuSeconds * 100_000) / (performance.now() - startedMs) };
}
