import { Worker } from "node:worker_threads";
import { type BrokerHandle, type BrokerOptions, logToConsole, type WorkerMessage } from "./options";

export type { BrokerHandle, BrokerOptions, DeclaredTopic, LogEntry } from "./options";

/**
 * Starts a Kafka broker, by default on a free port and a temporary folder. It runs in a thread of its own, so
 * neither a busy caller nor a test's fake timers can stall it.
 */
export function startBroker({ onLog = logToConsole, ...options }: BrokerOptions = {}): Promise<BrokerHandle> {
  // The caller's own flags, such as a test runner's loader, are of no use to a built worker.
  const worker = new Worker(new URL("./broker-worker.js", import.meta.url), {
    workerData: options,
    execArgv: [],
  });
  const exited = new Promise<void>((resolve) => worker.once("exit", () => resolve()));
  const stop = () => {
    worker.postMessage("stop");
    return exited;
  };
  return new Promise((resolve, reject) => {
    worker.once("error", reject);
    worker.on("message", (message: WorkerMessage) => {
      if ("log" in message) return onLog(message.log);
      // From here on, an error in the worker is an uncaught error: nobody should go on without their broker.
      worker.off("error", reject);
      resolve({ ...message.ready, stop });
    });
  });
}
