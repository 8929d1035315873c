import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { startEngine } from "./engine";
import type { WorkerCall, WorkerMessage } from "./options";

const parent = parentPort as MessagePort;
const tell = (message: WorkerMessage) => parent.postMessage(message);

const engine = await startEngine({ ...workerData, onLog: (log) => tell({ log }) });
parent.on("message", ({ method, brokerId, callId }: WorkerCall) => {
  if (method === "stop") engine.stop().then(() => process.exit(0));
  else
    engine[method](brokerId).then(
      (result) => tell({ callId, result }),
      (error) => tell({ callId, error }),
    );
});
const { bootstrapServers, listeners, registryUrl, metricsUrl } = engine;
tell({ ready: { bootstrapServers, listeners, registryUrl, metricsUrl } });
