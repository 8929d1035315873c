// The entry of a query's process, and of the thread in it that reads the topics.
import { isMainThread, Worker } from "node:worker_threads";

if (isMainThread) {
  // First, so that it loads while DuckDB does.
  const reader = new Worker(new URL(import.meta.url));
  await (await import("./serve")).serve(reader);
} else {
  await import("./reader");
}
