import type { Finding } from "./probe-walk";
import { firstPatienceMs, Rhythm } from "./rhythm";
import { isLongSilence, type Tick } from "./tick";
import { type Direction, Trend } from "./trend";

/** One move could be a reset by hand; this many are a consumer at work. */
const MOVES_THAT_PROVE_WORK = 2;

/** One sample's view of a group on one partition. */
export interface Sighting {
  committed: number;
  logEnd: number;
  /** The commit, or past it where retention or known markers lie. */
  firstUnread: number;
  /** A probe found a data record at `firstUnread`. */
  dataConfirmed: boolean;
  /** So little is left that it may be only transaction markers. */
  doubtful: boolean;
  /** An open transaction starts at `firstUnread`. */
  held: boolean;
  hasMembers: boolean;
}

/** What has been learnt over time about one group on one partition. */
export class Progress {
  /** Per second, since the sample before. */
  consumed = Number.NaN;
  /** The commit did not move at the last sample. */
  resting = true;
  /** It moved back at the last sample. */
  wentBack = false;
  /** Offsets below this may be markers that no probe has been able to check. */
  doubtUntil = 0;
  finding: Finding | undefined;
  /** After a failed probe. */
  probeNotBefore = 0;
  /** A moving commit would otherwise be probed for its timestamp at every sample. */
  redateNotBefore = 0;
  readonly rhythm: Rhythm;

  // A field that starts as a number is updated in place. One that starts undefined allocates at each write.
  private committed = Number.NaN;
  private logEnd = Number.NaN;
  private seenAt = Number.NaN;
  private hadMembers = false;
  /** When the commit last moved, or there was last nothing to read. */
  private waitingSince = Number.NaN;
  private lastHeldAt = Number.NEGATIVE_INFINITY;
  private lastDoubtAt = Number.NEGATIVE_INFINITY;
  private movesWithoutMembers = 0;
  private rewind: { records: number; at: number; moves: number } | undefined;
  /** Absent until the commit moves; then `calm` tells whether the lag was last seen at 0. */
  private trend: Trend | undefined;
  private calm = false;

  constructor({ at, intervalMs }: Tick, committed: number, logEnd: number, hasMembers: boolean) {
    this.committed = committed;
    this.logEnd = logEnd;
    this.hadMembers = hasMembers;
    this.seenAt = at;
    this.waitingSince = at;
    this.rhythm = new Rhythm(intervalMs);
  }

  observe(tick: Tick, sighting: Sighting): void {
    const { at } = tick;
    const { committed, logEnd, hasMembers } = sighting;
    const elapsedMs = at - this.seenAt;
    const unwatched = tick.afterGap || isLongSilence(elapsedMs, tick.intervalMs);
    const moved = committed - this.committed;
    // Time that nobody watched counts neither for nor against a consumer.
    if (unwatched) this.waitingSince += elapsedMs;
    if (hasMembers && !this.hadMembers) {
      this.waitingSince = at;
      this.forgetTrend();
    }

    if (moved < 0) this.rewound(at, -moved);
    else if (moved > 0 && unwatched) this.forgetTrend();
    else if (moved > 0) this.advanced(tick, sighting);
    if (moved !== 0) {
      this.waitingSince = at;
      this.doubtUntil = 0;
    }

    if (sighting.firstUnread >= logEnd) {
      this.waitingSince = at;
      this.rewind = undefined;
      this.trend = undefined;
      this.calm = true;
    }
    if (sighting.held) this.lastHeldAt = at;
    if (sighting.doubtful) {
      this.lastDoubtAt = at;
      this.doubtUntil = logEnd;
    }
    if (hasMembers) this.movesWithoutMembers = 0;

    const read = committed > logEnd ? 0 : Math.max(moved, 0);
    this.consumed = unwatched || elapsedMs === 0 ? Number.NaN : (read * 1000) / elapsedMs;
    this.resting = moved === 0;
    this.wentBack = moved < 0;
    this.committed = committed;
    this.logEnd = logEnd;
    this.hadMembers = hasMembers;
    this.seenAt = at;
  }

  /** For how long the commit has stood still with something to read, if that is longer than its rhythm explains. */
  overdueMs(tick: Tick, sighting: Sighting): number {
    if (sighting.committed !== this.committed) return 0;
    const waitedMs = this.waitedMs(tick.periodic ? tick.at : this.seenAt, sighting);
    const sinceReleaseMs = sighting.held ? waitedMs : this.seenAt - this.lastHeldAt;
    return this.rhythm.isLate(Math.min(waitedMs, sinceReleaseMs), tick.intervalMs) ? waitedMs : 0;
  }

  /** The group has no members, yet it keeps committing. */
  get commitsAlone(): boolean {
    return this.movesWithoutMembers >= MOVES_THAT_PROVE_WORK;
  }

  /** By how many records the commit was lately moved back. */
  rewoundBy({ at, intervalMs }: Tick): number {
    return this.rewind && at - this.rewind.at < firstPatienceMs(intervalMs) ? this.rewind.records : 0;
  }

  get direction(): Direction {
    const direction = this.trend?.direction ?? "measuring";
    return direction === "measuring" && this.calm ? "keeping-up" : direction;
  }

  /** How fast the lag moves in that direction. */
  get perSecond(): number {
    return this.trend?.perSecond ?? 0;
  }

  private waitedMs(at: number, { dataConfirmed, doubtful }: Sighting): number {
    return (
      at - (dataConfirmed || doubtful ? this.waitingSince : Math.max(this.waitingSince, this.lastDoubtAt))
    );
  }

  private advanced(tick: Tick, sighting: Sighting): void {
    const { at, intervalMs } = tick;
    const { committed, logEnd, hasMembers } = sighting;
    const since = this.finding?.found ? this.waitingSince : Math.max(this.waitingSince, this.lastDoubtAt);
    if (this.rhythm.isLate(this.seenAt - since, intervalMs)) this.forgetTrend();
    this.rhythm.noteCommit(at, at - this.waitingSince, intervalMs);

    this.trend ??= new Trend({ at: this.seenAt, lag: this.logEnd - this.committed, logEnd: this.logEnd });
    this.trend.add({ at, lag: logEnd - committed, logEnd }, committed < this.logEnd, intervalMs);
    if (!hasMembers && !this.hadMembers) this.movesWithoutMembers++;
    if (this.rewind && ++this.rewind.moves >= MOVES_THAT_PROVE_WORK) this.rewind = undefined;
  }

  private rewound(at: number, records: number): void {
    this.rewind = { records, at, moves: 0 };
    this.forgetTrend();
  }

  private forgetTrend(): void {
    this.trend = undefined;
    this.calm = false;
  }
}
