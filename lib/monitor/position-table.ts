import type { Subscription } from "./snapshot";
import { UNKNOWN } from "./unknown";

export const PositionFlag = { UpperBound: 1, MaybeMarkers: 2 } as const;

/** A row for every partition of every group's topics. `figuresOf` reads it. */
export class PositionTable {
  /** -1 with no commit. */
  readonly committed: BigInt64Array;
  /** -1 when unknown. */
  readonly lag: BigInt64Array;
  /** An index into the group's members; -1 when unassigned. */
  readonly member: Int32Array;
  readonly flags: Uint8Array;
  /** An index into `REASON_CODES`, and the one number that the reason comes with. */
  readonly reason: Uint8Array;
  readonly reasonAmount: Float64Array;
  /** An index into `LAG_SECONDS_BASES`. */
  readonly basis: Uint8Array;
  readonly lagSeconds: Float32Array;
  readonly provenLagSeconds: Float32Array;
  readonly secondsUntilLoss: Float32Array;
  readonly consumed: Float32Array;

  constructor(readonly length: number) {
    this.committed = new BigInt64Array(length).fill(UNKNOWN);
    this.lag = new BigInt64Array(length).fill(UNKNOWN);
    this.member = new Int32Array(length).fill(-1);
    this.flags = new Uint8Array(length);
    this.reason = new Uint8Array(length);
    this.reasonAmount = new Float64Array(length);
    this.basis = new Uint8Array(length);
    this.lagSeconds = new Float32Array(length);
    this.provenLagSeconds = new Float32Array(length);
    this.secondsUntilLoss = new Float32Array(length);
    this.consumed = new Float32Array(length);
  }
}

/** Clients write their own assignments, which may name partitions that do not exist. */
export function assignedRows(subscription: Subscription | undefined, partitions: number[]): number[] {
  if (!subscription) return [];
  const { topic, firstRow } = subscription;
  return partitions
    .filter((index) => index >= 0 && index < topic.partitionCount)
    .map((index) => firstRow + index);
}
