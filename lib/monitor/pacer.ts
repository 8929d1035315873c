import { setImmediate } from "node:timers/promises";

const SLICE_MS = 1;

/** Lets pages be served in the middle of a long loop: `if (pacer.due) await pacer.rest()`. */
export class Pacer {
  private sliceEnd = performance.now() + SLICE_MS;

  get due(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
