import * as z from "zod";
import { int64 } from "./fields";
import { LAG_SECONDS_BASES, STATUSES } from "./groups-status";

export const coded = <Code extends string, Shape extends z.ZodRawShape>(code: Code, shape: Shape) =>
  z.object({ code: z.literal(code), ...shape });

const seconds = z.number();
/** How many partitions the reason holds for. */
const partitions = z.number();

/** The sentence behind a status. */
export const reason = z.discriminatedUnion("code", [
  /** Retention deleted `records` before they were read. */
  coded("lost", { partitions, records: int64 }),
  /** Retention may delete unread records in `seconds`. */
  coded("will-lose", { partitions, seconds }),
  /** The commit lies `records` beyond the end of the log. */
  coded("ahead-of-log", { partitions, records: int64 }),
  /** There are members and unread records, but no commit has moved for `seconds`. */
  coded("stalled", { partitions, seconds }),
  /** An open transaction has held the readers back for `seconds`. */
  coded("blocked", { partitions, seconds }),
  coded("no-members", { partitions }),
  /** The group has members, but none of them is assigned these partitions. */
  coded("unassigned", { partitions }),
  /** The lag grows by `perSecond` records. */
  coded("falling-behind", { partitions, perSecond: z.number() }),
  /** The commit was moved back by `records`. */
  coded("rewound", { partitions, records: int64 }),
  /** At this pace the lag is gone in `seconds`. */
  coded("catching-up", { partitions, seconds }),
  /** The partition's leader or the group's coordinator did not answer. */
  coded("unavailable", { partitions }),
  /** There is lag, and too few commits have been seen to tell where it is heading. */
  coded("measuring", { partitions }),
  /** What remains may be only transaction markers, and Osprey could not read it to check. */
  coded("maybe-markers", { partitions }),
  coded("keeping-up", { partitions }),
  coded("caught-up", { partitions }),
  coded("no-commit", { partitions }),
]);
export type Reason = z.infer<typeof reason>;

/** The same figures for a partition, a topic and a group; docs/lag.md defines them. Null means unknown. */
export const lagFields = {
  lag: int64.nullable(),
  /** Part of `lag` may be transaction markers: show it as "at most". */
  lagIsUpperBound: z.boolean(),
  offsetLag: int64.nullable(),
  lagSeconds: seconds.nullable(),
  lagSecondsBasis: z.enum(LAG_SECONDS_BASES),
  status: z.enum(STATUSES),
  reason,
  secondsToCatchUp: seconds.nullable(),
  /** The earliest that retention can delete an unread record, if the reader is heading that way. */
  secondsUntilLoss: seconds.nullable(),
  consumedPerSecond: z.number().nullable(),
};
export type Lag = z.infer<z.ZodObject<typeof lagFields>>;

const place = { topic: z.string(), partition: z.number() };
const member = { clientId: z.string(), host: z.string() };

/** Why a group is behind, where Osprey can tell. */
export const cause = z.discriminatedUnion("code", [
  /** This partition makes no progress at `offset`, while others do. */
  coded("stuck-partition", { ...place, offset: int64, ...member }),
  /** None of this member's `partitions` makes progress, while other members' do. */
  coded("stuck-member", { ...member, partitions }),
  /** This lagging partition receives `share` (0 to 1) of its topic's records. */
  coded("hot-partition", { ...place, share: z.number() }),
  /** There are more members than partitions, so `idle` of them have nothing to read. */
  coded("idle-members", { members: z.number(), partitions, idle: z.number() }),
  /** The group has rebalanced `count` times in the last `seconds`. */
  coded("rebalancing", { count: z.number(), seconds }),
  /** A transaction that is open at `offset` holds back read_committed consumers. */
  coded("open-transaction", { ...place, offset: int64 }),
]);
export type Cause = z.infer<typeof cause>;
