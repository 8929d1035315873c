import { Worker } from "node:worker_threads";
import {
  type BrokerHandle,
  type BrokerOptions,
  logToConsole,
  type WorkerCall,
  type WorkerMessage,
} from "./options";

export type { BrokerHandle, BrokerOptions, BrokerStatus, DeclaredTopic, LogEntry } from "./options";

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
  const calls = new Map<number, { resolve(result: never): void; reject(error: unknown): void }>();
  let nextCallId = 0;
  const call = <Result>(method: WorkerCall["method"], brokerId = 0) =>
    new Promise<Result>((resolve, reject) => {
      calls.set(nextCallId, { resolve, reject });
      worker.postMessage({ method, brokerId, callId: nextCallId++ } satisfies WorkerCall);
      if (worker.threadId < 0) reject(new Error("The broker has been stopped"));
    });
  const controls: Omit<BrokerHandle, "bootstrapServers" | "listeners"> = {
    brokers: () => call("brokers"),
    startBroker: (id) => call("startBroker", id),
    stopBroker: (id) => call("stopBroker", id),
    pauseBroker: (id) => call("pauseBroker", id),
    stop() {
      worker.postMessage({ method: "stop" });
      return exited;
    },
  };
  worker.once("exit", () => {
    for (const { reject } of calls.values()) reject(new Error("The broker has been stopped"));
  });

  return new Promise((resolve, reject) => {
    worker.once("error", reject);
    worker.on("message", (message: WorkerMessage) => {
      if ("log" in message) {
        onLog(message.log);
      } else if ("ready" in message) {
        // From here on, an error in the worker is an uncaught error: nobody should go on without their broker.
        worker.off("error", reject);
        resolve({ ...message.ready, ...controls });
      } else {
        if (message.error) calls.get(message.callId)?.reject(message.error);
        else calls.get(message.callId)?.resolve(message.result as never);
        calls.delete(message.callId);
      }
    });
  });
}
