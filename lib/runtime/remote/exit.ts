export const EXIT = {
  /** Osprey or Kafka refused, or the change failed. */
  refused: 1,
  usage: 2,
  /** Osprey, its database or the cluster is not answering. Trying again may help. */
  unavailable: 3,
  /** What was printed is stale or cut short, or a change was half made. */
  partial: 4,
} as const;

export class Failure extends Error {
  constructor(
    readonly kind: keyof typeof EXIT,
    message: string,
  ) {
    super(message);
  }
}
