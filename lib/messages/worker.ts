import { type MessagePort, parentPort } from "node:worker_threads";
import type { Source } from "./source";
import { JOBS, type Jobs } from "./thread/jobs";
import { packError, type Step } from "./thread/protocol";

interface Order {
  name: keyof Jobs;
  source: Source;
  input: never;
  port: MessagePort;
}

// Only a log would show a deep stack, and CEL makes an error for each message that lacks a field.
Error.stackTraceLimit = 4;

parentPort?.on("message", ({ name, source, input, port }: Order) => {
  const cancel = new AbortController();
  const steps: AsyncGenerator<unknown> = JOBS[name](source, input, cancel.signal);
  port.on("message", async () => {
    const step: Step = await steps.next().catch((error: unknown) => ({ failure: packError(error) }));
    // A job that yields bytes gives their memory away.
    const isBytes = "value" in step && step.value instanceof Uint8Array;
    port.postMessage(step, isBytes ? [step.value.buffer] : []);
  });
  port.on("close", () => {
    cancel.abort();
    steps.return(undefined).catch(() => undefined);
  });
});
