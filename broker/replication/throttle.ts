import { splitList } from "@/lib/wire/configs";
import type { Configs } from "../config/configs";
import type { TopicMetadata } from "../controller/metadata";
import type { Clock } from "../system/clock";

type Side = "leader" | "follower";

/** Paces what one broker sends or takes for the replicas that its topics list as throttled. */
export class Throttle {
  private readonly freeAtMs = { leader: 0, follower: 0 };

  constructor(
    private readonly clock: Clock,
    private readonly configs: Configs,
  ) {}

  bytesPerSecond(side: Side, topic: TopicMetadata, partition: number): number {
    const listed = splitList(topic.configs[`${side}.replication.throttled.replicas`] ?? "");
    const isThrottled = listed.includes("*") || listed.includes(`${partition}:${this.configs.nodeId}`);
    return isThrottled ? this.configs.number(`${side}.replication.throttled.rate`) : Number.POSITIVE_INFINITY;
  }

  /** How long the next copy has to wait. */
  waitMs(side: Side): number {
    return Math.max(0, this.freeAtMs[side] - this.clock.monotonicMs());
  }

  charge(side: Side, bytes: number, bytesPerSecond: number): void {
    if (bytesPerSecond === Number.POSITIVE_INFINITY) return;
    this.freeAtMs[side] = this.clock.monotonicMs() + this.waitMs(side) + (bytes / bytesPerSecond) * 1000;
  }
}
