import type { Membership } from "@/lib/kafka/members";

export const REBALANCE_WINDOW_MS = 10 * 60_000;

const REBALANCING_STATES = new Set(["PreparingRebalance", "CompletingRebalance", "Assigning", "Reconciling"]);

export const isRebalancing = (state: string) => REBALANCING_STATES.has(state);

/** Classic groups tell no generation, so a change of members or assignments stands in for it. */
function fingerprint({ epoch, members }: Membership): string {
  if (members.length === 0) return "";
  if (epoch !== undefined) return String(epoch);
  const holdings = members.map(({ memberId, assignment }) =>
    [memberId, ...assignment.map(({ topic, partitions }) => `${topic}:${partitions}`).sort()].join(" "),
  );
  return holdings.sort().join("\n");
}

/** Counts one group's rebalances: those that a sample catches under way, and those that it sees the result of. */
export class Rebalances {
  private times: number[] = [];
  private wasRebalancing = false;

  /** `last` is undefined when the group's past is unknown, and empty when it had no members. */
  constructor(private last: string | undefined) {}

  /** Tells whether one has begun since the sample before. */
  observe(at: number, membership: Membership): boolean {
    const current = fingerprint(membership);
    const rebalancing = isRebalancing(membership.state);
    const began = !this.wasRebalancing && (rebalancing || (this.last !== undefined && this.last !== current));
    this.last = current;
    this.wasRebalancing = rebalancing;
    if (began) this.times.push(at);
    while ((this.times[0] ?? at) < at - REBALANCE_WINDOW_MS) this.times.shift();
    return began;
  }

  get recent(): number {
    return this.times.length;
  }
}
