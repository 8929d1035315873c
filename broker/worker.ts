import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { startEngine } from "./engine";
import type { WorkerMessage } from "./options";

const parent = parentPort as MessagePort;
const tell = (message: WorkerMessage) => parent.postMessage(message);

const { stop, ...ready } = await startEngine({ ...workerData, onLog: (log) => tell({ log }) });
// The only message that comes this way asks us to stop.
parent.once("message", () => stop().then(() => process.exit(0)));
tell({ ready });
