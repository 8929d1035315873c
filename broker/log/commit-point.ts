import type { Refusal } from "../refusal";

interface Waiter {
  offset: number;
  resolve(): void;
  reject(reason: Refusal): void;
}

/** How far every replica that counts has the log, and who waits for that to move. */
export class CommitPoint {
  /** Without other replicas there is nobody to wait for. */
  offset = Number.POSITIVE_INFINITY;
  /** In the order of their offsets. */
  private waiters: Waiter[] = [];

  reached(offset: number): Promise<void> {
    return new Promise((resolve, reject) => this.waiters.push({ offset, resolve, reject }));
  }

  moveTo(offset: number): void {
    this.offset = offset;
    const served = this.waiters.findLastIndex((waiter) => waiter.offset <= offset) + 1;
    for (const waiter of this.waiters.splice(0, served)) waiter.resolve();
  }

  abandon(reason: Refusal): void {
    for (const waiter of this.waiters.splice(0)) waiter.reject(reason);
  }
}
