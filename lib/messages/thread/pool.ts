import { on } from "node:events";
import { availableParallelism } from "node:os";
import { MessageChannel, Worker } from "node:worker_threads";
import { refusal } from "@/lib/contract/errors";
import type { Source } from "../source";
import type { Jobs } from "./jobs";
import { type Step, unpackError } from "./protocol";

/** Two at least, so that a page need not wait behind a heavy search. */
const MAX_THREADS = Math.max(2, Math.min(4, availableParallelism() - 1));
/** Each holds a few fetches in memory, and a connection to every leader. */
const MAX_JOBS = 64;
const MAX_HEAP_MB = 1024;
const IDLE_MS = 5 * 60_000;

interface Thread {
  worker: Worker;
  jobs: number;
  failure?: Error;
  retirement?: NodeJS.Timeout;
}

const threads = new Set<Thread>();

function startThread(): Thread {
  const worker = new Worker(new URL("./message-worker.js", import.meta.url), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  const thread: Thread = { worker, jobs: 0 };
  worker.on("error", (error) => (thread.failure = error)).on("exit", () => threads.delete(thread));
  worker.unref();
  threads.add(thread);
  return thread;
}

function claimThread(): Thread {
  const byLoad = [...threads].sort((a, b) => a.jobs - b.jobs);
  if (byLoad.reduce((sum, { jobs }) => sum + jobs, 0) >= MAX_JOBS)
    throw refusal("TOO_MANY_READS", { limit: MAX_JOBS });
  const [quietest] = byLoad;
  const thread = quietest && (quietest.jobs === 0 || threads.size >= MAX_THREADS) ? quietest : startThread();
  clearTimeout(thread.retirement);
  thread.jobs++;
  return thread;
}

function releaseThread(thread: Thread): void {
  if (--thread.jobs > 0) return;
  thread.retirement = setTimeout(() => threads.delete(thread) && thread.worker.terminate(), IDLE_MS).unref();
}

export type JobInput<Name extends keyof Jobs> = Parameters<Jobs[Name]>[1];
export type JobEvent<Name extends keyof Jobs> =
  ReturnType<Jobs[Name]> extends AsyncGenerator<infer Event> ? Event : never;

/** Runs a job off this thread. It takes each step only when the last one has been consumed. */
export async function* inWorker<Name extends keyof Jobs>(
  name: Name,
  source: Source,
  input: JobInput<Name>,
  signal: AbortSignal,
): AsyncGenerator<JobEvent<Name>, void> {
  const thread = claimThread();
  const { port1: port, port2 } = new MessageChannel();
  try {
    thread.worker.postMessage({ name, source, input, port: port2 }, [port2]);
    port.postMessage(null);
    for await (const [message] of on(port, "message", { signal, close: ["close"] })) {
      const step = message as Step;
      if ("failure" in step) throw unpackError(step.failure);
      if (step.done) return;
      yield step.value as JobEvent<Name>;
      port.postMessage(null);
    }
    throw new Error("The thread that reads messages has ended", { cause: thread.failure });
  } finally {
    port.close();
    releaseThread(thread);
  }
}
