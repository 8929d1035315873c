/** Runs at most `capacity` tasks at a time, in the order of their arrival. With 1 it is a lock. */
export class Limiter {
  private running = 0;
  private first?: Waiter;
  private last?: Waiter;

  constructor(private readonly capacity = 1) {}

  get isIdle(): boolean {
    return this.running === 0;
  }

  async run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    if (this.running < this.capacity) this.running++;
    else await new Promise<void>((start) => this.enqueue({ start }));
    try {
      return await task();
    } finally {
      const waiter = this.first;
      this.first = waiter?.next;
      if (waiter) waiter.start();
      else this.running--;
    }
  }

  private enqueue(waiter: Waiter): void {
    if (this.first && this.last) this.last.next = waiter;
    else this.first = waiter;
    this.last = waiter;
  }
}

interface Waiter {
  start(): void;
  next?: Waiter;
}
