import type { Configs } from "../config/configs";
import type { Metadata, Quota } from "../controller/metadata";
import type { Clock } from "../system/clock";
import { getOrCreate } from "../system/maps";

export type ByteRate = "producer_byte_rate" | "consumer_byte_rate";

export const quotaKey = (entity: Quota["entity"]) =>
  JSON.stringify(entity.map(({ entityType, entityName }) => [entityType, entityName]).sort());

interface Bucket {
  /** Negative while the clients are over their quota. */
  bytes: number;
  filledAtMs: number;
}

/** Byte-rate quotas by user and client id. As in Kafka, a client may use a whole window's worth at once. */
export class Quotas {
  private readonly buckets = new Map<string, Bucket>();
  private readonly windowSeconds: number;

  constructor(
    private readonly clock: Clock,
    configs: Configs,
    private readonly metadata: Metadata,
  ) {
    this.windowSeconds =
      Math.max(1, configs.number("quota.window.num") - 1) * configs.number("quota.window.size.seconds");
  }

  /** The most that one reply should carry, or the client would be throttled for longer than the window. */
  burstBytes(rate: ByteRate, principal: string, clientId: string): number {
    return (
      (this.find(rate, principal, clientId)?.bytesPerSecond ?? Number.POSITIVE_INFINITY) * this.windowSeconds
    );
  }

  /** Counts the bytes, and returns for how many milliseconds the client must now pause. */
  charge(rate: ByteRate, principal: string, clientId: string, bytes: number): number {
    const quota = this.find(rate, principal, clientId);
    if (!quota) return 0;
    const nowMs = this.clock.monotonicMs();
    const capacity = quota.bytesPerSecond * this.windowSeconds;
    const bucket = getOrCreate(this.buckets, quota.sharedBy, () => ({ bytes: capacity, filledAtMs: nowMs }));
    const refill = ((nowMs - bucket.filledAtMs) / 1000) * quota.bytesPerSecond;
    bucket.bytes = Math.min(capacity, bucket.bytes + refill) - bytes;
    bucket.filledAtMs = nowMs;
    return Math.min(2 ** 31 - 1, Math.max(0, Math.ceil((-bucket.bytes / quota.bytesPerSecond) * 1000)));
  }

  forgetIdle(beforeMonotonicMs: number): void {
    for (const [key, { filledAtMs }] of this.buckets)
      if (filledAtMs < beforeMonotonicMs) this.buckets.delete(key);
  }

  /** The most specific quota wins. Clients share it if they agree in what its entity names. */
  private find(rate: ByteRate, principal: string, clientId: string) {
    if (this.metadata.quota.size === 0) return undefined;
    const user = principal.slice("User:".length);
    for (const userName of [user, null, undefined]) {
      for (const clientName of [clientId, null, undefined]) {
        const entity: Quota["entity"] = [];
        if (userName !== undefined) entity.push({ entityType: "user", entityName: userName });
        if (clientName !== undefined) entity.push({ entityType: "client-id", entityName: clientName });
        const bytesPerSecond = this.metadata.quota.get(quotaKey(entity))?.values[rate];
        if (bytesPerSecond === undefined) continue;
        const sharedBy = JSON.stringify([
          rate,
          userName !== undefined && user,
          clientName !== undefined && clientId,
        ]);
        return { bytesPerSecond, sharedBy };
      }
    }
    return undefined;
  }
}
