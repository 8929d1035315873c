// Preloaded into every thread of the server. It writes down what the thread holds after a full collection.
const { writeFileSync, renameSync } = require("node:fs");
const { join } = require("node:path");
const { setFlagsFromString } = require("node:v8");
const { runInNewContext } = require("node:vm");
const { threadId } = require("node:worker_threads");

const INTERVAL_MS = 10_000;

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const file = join(process.env.HEAP_PROBE_FOLDER, `${process.pid}-${threadId}`);

setInterval(() => {
  collect();
  const { heapUsed, external } = process.memoryUsage();
  writeFileSync(`${file}.new`, String(heapUsed + external));
  renameSync(`${file}.new`, `${file}.bytes`);
}, INTERVAL_MS).unref();
