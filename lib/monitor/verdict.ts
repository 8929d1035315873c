import type { LagSecondsBasis, ReasonCode } from "@/lib/contract/groups-status";
import type { Progress, Sighting } from "./progress";
import type { Tick } from "./tick";
import type { PartitionTrack } from "./topic-tracker";
import { smaller } from "./unknown";

/** Each transactional producer may leave one marker after a partition's last record. */
const MAX_TRAILING_MARKERS = 3;
/** The timeline is trusted while it dates a record to within this share of its age, or two samples. */
const TRUSTED_SHARE = 0.25;
/** Loss is the status when it is less than an hour away, and three quarters of the retention are used. */
const LOSS_WARNING_SECONDS = 3_600;
const LOSS_WARNING_SHARE = 0.75;
const RATE_WINDOW_MS = 5 * 60_000;

/** One partition of one group, as a sample found it. Offsets are numbers, since the exact ones are not made here. */
export interface Situation {
  committed: number;
  logStart: number;
  logEnd: number;
  /** -1 when it was not read. */
  lastStable: number;
  hasMembers: boolean;
  /** The group is stable, and none of its members has the partition. */
  unassigned: boolean;
  /** Infinity where retention deletes nothing. */
  retentionSeconds: number;
  retentionBytes: number;
}

export interface Verdict {
  reason: ReasonCode;
  /** The records, seconds or rate that the reason comes with. */
  amount: number;
  lagSeconds: number;
  provenLagSeconds: number;
  basis: LagSecondsBasis;
  secondsUntilLoss: number;
}

/** Adds to the offsets what probes have found. */
export function sight(situation: Situation, { finding }: Progress): Sighting {
  const { committed, logStart, logEnd, lastStable, hasMembers } = situation;
  const position = Math.max(committed, logStart);
  const applies = finding !== undefined && finding.from <= position && position <= finding.next;
  const isCurrent = applies && finding.next <= logEnd;
  const firstUnread = isCurrent ? finding.next : position;
  const dataConfirmed = isCurrent && finding.found;
  const left = logEnd - firstUnread;
  const held = left > 0 && lastStable === firstUnread;
  const doubtful = left > 0 && left <= MAX_TRAILING_MARKERS && !dataConfirmed && !held;
  return { committed, logEnd, firstUnread, dataConfirmed, doubtful, held, hasMembers };
}

/** Records that retention took before they were read. One offset that nobody looked at may have been a marker. */
function lostRecords({ committed, logStart }: Situation, { finding }: Progress): number {
  const wasSeen = finding !== undefined && finding.from <= committed && committed <= finding.next;
  const lost = logStart - (wasSeen ? finding.next : committed);
  return lost > (wasSeen ? 0 : 1) ? lost : 0;
}

function dateFirstUnread(
  verdict: Verdict,
  tick: Tick,
  sighting: Sighting,
  progress: Progress,
  log: PartitionTrack,
) {
  const { firstUnread, dataConfirmed, doubtful, logEnd } = sighting;
  const skipsDoubt = !dataConfirmed && !doubtful && progress.doubtUntil < logEnd;
  const { at, earliest, latest } = log.timeline.arrival(
    Math.max(firstUnread, skipsDoubt ? progress.doubtUntil : 0),
  );
  const provenMs = tick.at - latest;
  verdict.provenLagSeconds = doubtful ? 0 : provenMs / 1000;
  if (latest - earliest <= Math.max(2 * tick.intervalMs, TRUSTED_SHARE * (tick.at - at))) {
    verdict.lagSeconds = (tick.at - at) / 1000;
    return;
  }
  const { finding } = progress;
  const timestamp = finding && finding.from <= firstUnread ? finding.timestamp : -1;
  const isPlausible = timestamp >= 0 && timestamp <= tick.time;
  const stampedMs = isPlausible ? Math.min(tick.time - timestamp, tick.at - earliest) : 0;
  verdict.basis = isPlausible ? "estimate" : "at-least";
  verdict.lagSeconds = Math.max(provenMs, stampedMs) / 1000;
}

function motion(
  tick: Tick,
  situation: Situation,
  sighting: Sighting,
  progress: Progress,
): [ReasonCode, number] {
  const overdueMs = progress.overdueMs(tick, sighting);
  const { hasMembers, unassigned } = situation;
  const isStopped = hasMembers ? unassigned : !progress.commitsAlone || (overdueMs > 0 && !sighting.held);
  const rewoundBy = progress.rewoundBy(tick);
  const { direction, perSecond } = progress;
  if (rewoundBy > 0 && (isStopped || overdueMs === 0)) return ["rewound", rewoundBy];
  if (sighting.doubtful && (isStopped || overdueMs > 0 || direction === "measuring"))
    return ["maybe-markers", 0];
  if (isStopped) return [hasMembers ? "unassigned" : "no-members", 0];
  if (overdueMs > 0) return [sighting.held ? "blocked" : "stalled", overdueMs / 1000];
  if (direction === "catching-up") return [direction, (sighting.logEnd - sighting.firstUnread) / perSecond];
  return [direction, direction === "falling-behind" ? perSecond : 0];
}

const STANDING_STILL = new Set<ReasonCode>(["stalled", "blocked", "no-members", "unassigned"]);

function forecastLoss(verdict: Verdict, situation: Situation, sighting: Sighting, log: PartitionTrack): void {
  const { retentionSeconds, retentionBytes } = situation;
  const isFalling = verdict.reason === "falling-behind";
  if (!isFalling && !STANDING_STILL.has(verdict.reason)) return;

  const inflow = log.timeline.rate(RATE_WINDOW_MS);
  const growth = isFalling ? verdict.amount : inflow;
  /** Seconds of time lag gained each second. */
  const pace = isFalling ? Math.min(1, growth / inflow) : 1;
  const byTime = (ageSeconds: number) => Math.max(0, retentionSeconds - ageSeconds) / pace;
  const unreadBytes = (sighting.logEnd - sighting.firstUnread) * log.bytesPerOffset;
  const bySize = Math.max(0, retentionBytes - unreadBytes) / (growth * log.bytesPerOffset);

  const soonest = smaller(byTime(verdict.lagSeconds), bySize);
  if (Number.isFinite(soonest)) verdict.secondsUntilLoss = soonest;
  const isNear = (seconds: number, share: number) =>
    seconds < LOSS_WARNING_SECONDS && share >= LOSS_WARNING_SHARE;
  const { provenLagSeconds } = verdict;
  if (
    isNear(byTime(provenLagSeconds), provenLagSeconds / retentionSeconds) ||
    isNear(bySize, unreadBytes / retentionBytes)
  ) {
    verdict.reason = "will-lose";
    verdict.amount = soonest;
  }
}

/** The status and the time lag of one partition of one group, as docs/lag.md defines them. */
export function judge(
  tick: Tick,
  situation: Situation,
  sighting: Sighting,
  progress: Progress,
  log: PartitionTrack,
): Verdict {
  const verdict: Verdict = {
    reason: situation.committed > situation.logEnd ? "ahead-of-log" : "caught-up",
    amount: 0,
    lagSeconds: 0,
    provenLagSeconds: 0,
    basis: "sampled",
    secondsUntilLoss: Number.NaN,
  };
  if (sighting.firstUnread < sighting.logEnd) {
    [verdict.reason, verdict.amount] = motion(tick, situation, sighting, progress);
    if (verdict.reason === "maybe-markers") verdict.lagSeconds = Number.NaN;
    else dateFirstUnread(verdict, tick, sighting, progress, log);
    forecastLoss(verdict, situation, sighting, log);
  }
  const lost = lostRecords(situation, progress);
  if (lost > 0) {
    verdict.reason = "lost";
    verdict.amount = lost;
  }
  return verdict;
}
