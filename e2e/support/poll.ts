import { setTimeout as delay } from "node:timers/promises";
import { inspect } from "node:util";

const TIMEOUT_MS = 60_000;

/** Reads again and again until the value is accepted. */
export async function poll<Value>(
  read: () => Promise<Value>,
  accept: (value: Value) => unknown,
  intervalMs = 5,
) {
  const deadline = performance.now() + TIMEOUT_MS;
  for (;;) {
    const value = await read();
    if (accept(value)) return value;
    if (performance.now() > deadline) {
      throw new Error(`Gave up waiting for ${accept}. The last value was ${inspect(value, { depth: 6 })}`);
    }
    await delay(intervalMs);
  }
}
