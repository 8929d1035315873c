/** A service's refusal. Any other error, such as a lost connection, is worth another try. */
export class DeliveryFailure extends Error {
  constructor(
    message: string,
    /** When to try again at the earliest; null when the same request would fail again. */
    readonly retryAfterMs: number | null,
  ) {
    super(message);
  }
}
