import { type ChildProcess, fork } from "node:child_process";
import { on, once } from "node:events";
import type { Readable } from "node:stream";
import { refusal } from "@/lib/contract/errors";
import { formatBytes, formatDuration } from "@/lib/contract/format";
import type { SqlResult } from "@/lib/contract/sql";
import type { FileFormat } from "@/lib/contract/transfers-fields";
import { unpackError } from "../thread/protocol";
import { MEMORY_BYTES, type Order, type Reply, type TopicSource } from "./protocol";

const MAX_RUNNING = 3;
const QUERY_MS = 60_000;
/** It includes the download. */
const EXPORT_MS = 10 * 60_000;
const SPARE_MS = 5 * 60_000;

/** Gives the topics among a query's table names. `defined` are those of its WITH clauses, in lower case. */
export type Resolve = (names: string[], defined: string[]) => Promise<TopicSource[]>;

let running = 0;
let spare: { child: ChildProcess; retirement: NodeJS.Timeout } | undefined;

function startProcess(): ChildProcess {
  const child = fork(new URL("./sql-process.js", import.meta.url), {
    execArgv: [],
    env: { ...process.env, TZ: "UTC" },
    serialization: "advanced",
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  // A query learns of a failure when the channel closes.
  return child.on("error", () => undefined);
}

/** Each query has a process of its own, so that nothing passes from one to the next. */
function takeProcess(): ChildProcess {
  const child = spare?.child.connected ? spare.child : startProcess();
  clearTimeout(spare?.retirement);
  spare = undefined;
  return child;
}

/** Loading DuckDB takes longer than most queries, and one query is mostly followed by another. */
function keepSpare(): void {
  if (spare) return;
  const child = startProcess();
  for (const handle of [child, child.channel, child.stdout])
    (handle as Pick<ChildProcess, "unref"> | null)?.unref();
  spare = { child, retirement: setTimeout(() => takeProcess().kill("SIGKILL"), SPARE_MS).unref() };
}

function begin(order: Order, resolve: Resolve, signal: AbortSignal, limitMs: number) {
  if (running >= MAX_RUNNING) throw refusal("SQL_BUSY", { count: MAX_RUNNING });
  running++;
  const child = takeProcess();
  const stopper = new AbortController();
  const timer = setTimeout(
    () => stopper.abort(refusal("SQL_TOO_SLOW", { time: formatDuration(limitMs) })),
    limitMs,
  );
  const cancel = () => stopper.abort(refusal("READ_CANCELLED"));
  signal.addEventListener("abort", cancel);
  stopper.signal.addEventListener("abort", () => {
    child.kill("SIGKILL");
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
    running--;
    keepSpare();
  });

  async function converse() {
    child.send(order);
    for await (const [message] of on(child, "message", { close: ["disconnect"] })) {
      const reply = message as Reply;
      if ("failure" in reply) throw unpackError(reply.failure);
      if ("result" in reply) return reply.result;
      child.send(await resolve(reply.names, reply.defined));
    }
    stopper.signal.throwIfAborted();
    if (child.signalCode === null && child.exitCode === null) await once(child, "exit");
    // That is how the system ends a process when memory runs out.
    if (child.signalCode === "SIGKILL") throw refusal("SQL_TOO_LARGE", { size: formatBytes(MEMORY_BYTES) });
    throw new Error(`The SQL process ended with ${child.signalCode ?? child.exitCode}`);
  }
  const outcome = converse();
  outcome.catch(cancel);
  if (signal.aborted) cancel();
  return { outcome, output: child.stdout as Readable, end: cancel };
}

export async function runQuery(
  { sql, limit }: { sql: string; limit: number },
  resolve: Resolve,
  signal: AbortSignal,
  limitMs = QUERY_MS,
): Promise<SqlResult> {
  const began = performance.now();
  const { outcome, end } = begin({ sql, limit }, resolve, signal, limitMs);
  const result = (await outcome.finally(end)) as SqlResult;
  return { ...result, elapsedSeconds: Math.round(performance.now() - began) / 1000 };
}

/** It throws at its end unless the file is whole. */
export async function* exportQuery(
  { sql, format }: { sql: string; format: FileFormat },
  resolve: Resolve,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array, void> {
  const { outcome, output, end } = begin({ sql, format }, resolve, signal, EXPORT_MS);
  try {
    yield* output;
    await outcome;
  } finally {
    end();
  }
}
