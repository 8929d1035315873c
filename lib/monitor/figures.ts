import type { Reason } from "@/lib/contract/groups-lag";
import { LAG_SECONDS_BASES, type ReasonCode, STATUS_OF_REASON } from "@/lib/contract/groups-status";
import { PositionFlag } from "./position-table";
import type { LagFigures, Snapshot, Subscription } from "./snapshot";
import { addRate, larger, smaller } from "./unknown";

/** Worst first. */
export const REASON_CODES = Object.keys(STATUS_OF_REASON) as ReasonCode[];

const UNAVAILABLE = REASON_CODES.indexOf("unavailable");
const AHEAD_OF_LOG = REASON_CODES.indexOf("ahead-of-log");
const AT_LEAST = LAG_SECONDS_BASES.indexOf("at-least");

/** The partitions that share the worst reason, and their amounts. */
interface Worst {
  rank: number;
  partitions: number;
  sum: number;
  least: number;
  most: number;
}

function toReason({ rank, partitions, sum, least, most }: Worst, recordsAhead: bigint): Reason {
  const code = REASON_CODES[rank] ?? "no-commit";
  switch (code) {
    case "ahead-of-log":
      return { code, partitions, records: String(recordsAhead) };
    case "lost":
    case "rewound":
      return { code, partitions, records: String(BigInt(sum)) };
    case "will-lose":
      return { code, partitions, seconds: Math.round(least) };
    case "stalled":
    case "blocked":
    case "catching-up":
      return { code, partitions, seconds: Math.round(most) };
    case "falling-behind":
      return { code, partitions, perSecond: Number(sum.toPrecision(3)) };
    default:
      return { code, partitions };
  }
}

/** Sums up some of a group's topics, or with `partition`, one partition of them. The worst status leads. */
export function figuresOf(
  { partitions, positions }: Pick<Snapshot, "partitions" | "positions">,
  subscriptions: readonly Subscription[],
  partition?: number,
): LagFigures {
  let worst: Worst = { rank: REASON_CODES.length, partitions: 0, sum: 0, least: 0, most: 0 };
  let measured = false;
  let incomplete = false;
  let lag = 0n;
  let offsetLag = 0n;
  let recordsAhead = 0n;
  let doubtfulLag = 0;
  let flags = 0;
  let basis = 0;
  let anyAtLeast = false;
  let lagSeconds = Number.NaN;
  let provenLagSeconds = Number.NaN;
  let secondsUntilLoss = Number.NaN;
  let consumed = Number.NaN;

  for (const { topic, firstRow } of subscriptions) {
    const end = partition === undefined ? topic.partitionCount : partition + 1;
    for (let index = partition ?? 0; index < end; index++) {
      const row = firstRow + index;
      const rank = positions.reason[row] as number;
      const amount = positions.reasonAmount[row] as number;
      if (rank < worst.rank) worst = { rank, partitions: 0, sum: 0, least: amount, most: amount };
      if (rank === worst.rank) {
        worst.partitions++;
        worst.sum += amount;
        worst.least = Math.min(worst.least, amount);
        worst.most = Math.max(worst.most, amount);
      }
      incomplete ||= rank === UNAVAILABLE;

      const rowLag = positions.lag[row] as bigint;
      if (rowLag < 0n) continue;
      measured = true;
      const distance =
        (partitions.logEnd[topic.firstRow + index] as bigint) - (positions.committed[row] as bigint);
      lag += rowLag;
      offsetLag += distance;
      if (rank === AHEAD_OF_LOG) recordsAhead -= distance;
      flags |= positions.flags[row] as number;
      if ((positions.flags[row] as number) & PositionFlag.MaybeMarkers) doubtfulLag += Number(rowLag);

      const seconds = positions.lagSeconds[row] as number;
      if (!Number.isNaN(seconds) && !(seconds <= lagSeconds)) {
        lagSeconds = seconds;
        basis = positions.basis[row] as number;
      }
      anyAtLeast ||= positions.basis[row] === AT_LEAST;
      provenLagSeconds = larger(provenLagSeconds, positions.provenLagSeconds[row] as number);
      secondsUntilLoss = smaller(secondsUntilLoss, positions.secondsUntilLoss[row] as number);
      consumed = addRate(consumed, positions.consumed[row] as number);
    }
  }

  const reason = toReason(worst, recordsAhead);
  return {
    lag: measured ? lag : null,
    lagIsUpperBound: (flags & PositionFlag.UpperBound) !== 0,
    offsetLag: measured ? offsetLag : null,
    lagSeconds,
    // A partition of unknown age may be older than the oldest known.
    lagSecondsBasis: LAG_SECONDS_BASES[basis === 0 && anyAtLeast ? AT_LEAST : basis] ?? "sampled",
    provenLag: measured ? Number(lag) - doubtfulLag : Number.NaN,
    provenLagSeconds,
    status: STATUS_OF_REASON[reason.code],
    reason,
    secondsUntilLoss,
    consumed,
    incomplete,
  };
}
