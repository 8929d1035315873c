/** Runs `work` after each request, never twice at once. Requests made during a run cause one more. */
export class BackgroundJob {
  #running?: Promise<void>;
  #requested = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves once the work asked for so far is done. */
  request(): Promise<void> {
    this.#requested = true;
    this.#running ??= this.#drain();
    return this.#running;
  }

  get idle(): Promise<void> {
    return this.#running ?? Promise.resolve();
  }

  async #drain() {
    while (this.#requested) {
      this.#requested = false;
      await this.work().catch(this.onError);
    }
    this.#running = undefined;
  }
}
