import { splitList } from "@/lib/wire/configs";
import type { Configs } from "../config/configs";
import type { TopicMetadata } from "../controller/metadata";
import type { Clock } from "../system/clock";

type Side = "leader" | "follower";

/** Paces what one broker sends or takes for the replicas that its topics list as throttled. */
export class Throttle {
  private readonly debts = { leader: { freeAtMs: 0, rate: 0 }, follower: { freeAtMs: 0, rate: 0 } };

  constructor(
    private readonly clock: Clock,
    private readonly configs: Configs,
  ) {}

  bytesPerSecond(side: Side, topic: TopicMetadata, partition: number): number {
    const listed = splitList(topic.configs[`${side}.replication.throttled.replicas`] ?? "");
    const isThrottled = listed.includes("*") || listed.includes(`${partition}:${this.configs.nodeId}`);
    if (!isThrottled) return Number.POSITIVE_INFINITY;
    return Math.max(1, this.configs.number(`${side}.replication.throttled.rate`));
  }

  /** How long the next copy has to wait. What is owed counts in bytes, so a raised rate takes effect at once. */
  waitMs(side: Side, bytesPerSecond: number): number {
    if (bytesPerSecond === Number.POSITIVE_INFINITY) return 0;
    const { freeAtMs, rate } = this.debts[side];
    const nowMs = this.clock.monotonicMs();
    const waitMs = (Math.max(0, freeAtMs - nowMs) * rate) / bytesPerSecond;
    this.debts[side] = { freeAtMs: nowMs + waitMs, rate: bytesPerSecond };
    return waitMs;
  }

  charge(side: Side, bytes: number, bytesPerSecond: number): void {
    if (bytesPerSecond === Number.POSITIVE_INFINITY) return;
    const owedMs = this.waitMs(side, bytesPerSecond) + (bytes / bytesPerSecond) * 1000;
    this.debts[side].freeAtMs = this.clock.monotonicMs() + owedMs;
  }
}
