import { setTimeout as delay, setImmediate } from "node:timers/promises";

const SLICE_MS = 1;
/** An answer that takes longer is a stream, or waits for something else. */
const RIGHT_OF_WAY_MS = 50;
/** In all, so that a busy dashboard still gets its samples. */
const MAX_WAIT_MS = 500;

const answers = new Set<Promise<unknown>>();

/** A page takes dozens of turns of the event loop, and would otherwise meet a slice in each. */
export function giveWayUntil(answered: Promise<unknown>): void {
  const over = Promise.race([answered, delay(RIGHT_OF_WAY_MS)]);
  answers.add(over);
  void over.then(() => answers.delete(over));
}

/** Lets pages be served in the middle of a long loop: `if (pacer.due) await pacer.rest()`. */
export class Pacer {
  private sliceEnd = performance.now() + SLICE_MS;
  private waitedMs = 0;

  get due(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async rest(): Promise<void> {
    const began = performance.now();
    await setImmediate();
    if (this.waitedMs < MAX_WAIT_MS) await Promise.all(answers);
    this.waitedMs += performance.now() - began;
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
