import { LAG_SECONDS_BASES, type ReasonCode } from "@/lib/contract/groups-status";
import { REASON_CODES } from "./figures";
import type { PartitionTable } from "./partition-table";
import { PositionFlag, type PositionTable } from "./position-table";
import type { ProbeRequest } from "./probes";
import { Progress } from "./progress";
import type { PartitionSet } from "./read-cluster";
import type { GroupReading } from "./reading";
import { deletesOldRecords } from "./retention";
import type { Subscription } from "./snapshot";
import type { Tick } from "./tick";
import type { PartitionTrack, TopicTrack } from "./topic-tracker";
import { larger } from "./unknown";
import { judge, type Situation, sight } from "./verdict";

/** Further from the end than this, a commit is taken to have data after it. */
const NEAR_END_OFFSETS = 10_000;
const MAX_PROBE_REQUESTS = 10_000;

const RANKS = Object.fromEntries(REASON_CODES.map((code, rank) => [code, rank])) as Record<
  ReasonCode,
  number
>;

const limit = (value: bigint | undefined) =>
  value === undefined || value < 0n ? Number.POSITIVE_INFINITY : Number(value);

/** Judges each row of one sample's position table, and notes what more is worth asking the cluster. */
export class PositionWriter {
  readonly probes: ProbeRequest[] = [];
  readonly stableOffsetsWanted: PartitionSet = new Map();

  constructor(
    private readonly tick: Tick,
    private readonly partitions: PartitionTable,
    private readonly positions: PositionTable,
  ) {}

  /**
   * The rows' commits and members are in the table already, as is a lag that the coordinator told.
   * Tells whether a commit has moved back.
   */
  write(
    group: GroupReading,
    subscription: Subscription,
    track: TopicTrack,
    history: (Progress | undefined)[],
  ): boolean {
    const { partitions, positions, tick } = this;
    const { topic, firstRow } = subscription;
    const retention = topic.retention && deletesOldRecords(topic.retention) ? topic.retention : undefined;
    const retentionSeconds = limit(retention?.ms) / 1000;
    const retentionBytes = limit(retention?.bytes);
    const hasMembers = group.members.length > 0;
    const assignmentsKnown =
      group.state === "Stable" && group.members.some(({ assignment }) => assignment.length > 0);

    let wentBack = false;
    let rhythmMs = Number.NaN;
    for (const progress of history) if (progress) rhythmMs = larger(rhythmMs, progress.rhythm.knownWaitMs);

    for (let partition = 0; partition < topic.partitionCount; partition++) {
      const row = firstRow + partition;
      const logRow = topic.firstRow + partition;
      const committed = Number(positions.committed[row]);
      const { logStart, logEnd } = track.partitions[partition] as PartitionTrack;
      if (committed < 0 || logEnd < 0) {
        const hasNoCommit = committed < 0 && group.commits !== null;
        if (hasNoCommit) history[partition] = undefined;
        positions.reason[row] = hasNoCommit ? RANKS["no-commit"] : RANKS.unavailable;
        positions.lag[row] = -1n;
        continue;
      }
      const progress = history[partition] ?? new Progress(tick, committed, logEnd, hasMembers);
      history[partition] = progress;
      if (rhythmMs > 0) progress.rhythm.assume(rhythmMs);
      const situation = {
        committed,
        logStart,
        logEnd,
        lastStable: partitions.lastStable[logRow] === -1n ? -1 : Number(partitions.lastStable[logRow]),
        hasMembers,
        unassigned: assignmentsKnown && positions.member[row] === -1,
        retentionSeconds,
        retentionBytes,
      };
      this.writeRow(row, logRow, track, partition, situation, progress);
      wentBack ||= progress.wentBack;
    }
    return wentBack;
  }

  private writeRow(
    row: number,
    logRow: number,
    topic: TopicTrack,
    partition: number,
    situation: Situation,
    progress: Progress,
  ) {
    const { partitions, positions, tick } = this;
    const toldLag = positions.lag[row] as bigint;
    const sighting = sight(situation, progress);
    if (toldLag === 0n) sighting.firstUnread = sighting.logEnd;
    if (tick.periodic) progress.observe(tick, sighting);
    const verdict = judge(tick, situation, sighting, progress, topic.partitions[partition] as PartitionTrack);
    positions.reason[row] = RANKS[verdict.reason];
    positions.reasonAmount[row] = verdict.amount;
    positions.basis[row] = LAG_SECONDS_BASES.indexOf(verdict.basis);
    positions.lagSeconds[row] = verdict.lagSeconds;
    positions.provenLagSeconds[row] = verdict.provenLagSeconds;
    positions.secondsUntilLoss[row] = verdict.secondsUntilLoss;
    positions.consumed[row] = progress.consumed;

    const { committed, logStart, logEnd } = situation;
    const { firstUnread, dataConfirmed, doubtful, held } = sighting;
    if (firstUnread >= logEnd) {
      positions.lag[row] = 0n;
      return;
    }
    if (toldLag < 0n) {
      const position = committed > logStart ? positions.committed[row] : partitions.logStart[logRow];
      positions.lag[row] = (partitions.logEnd[logRow] as bigint) - (position as bigint);
    }
    const mayBeMarkers =
      !dataConfirmed && !held && progress.resting && logEnd - firstUnread <= NEAR_END_OFFSETS;
    positions.flags[row] =
      (mayBeMarkers ? PositionFlag.UpperBound : 0) | (doubtful ? PositionFlag.MaybeMarkers : 0);

    if (progress.resting && (situation.hasMembers || progress.commitsAlone)) {
      const wanted = this.stableOffsetsWanted.get(topic.name) ?? new Set();
      this.stableOffsetsWanted.set(topic.name, wanted.add(partition));
    }
    const isDateDue = progress.resting || tick.at >= progress.redateNotBefore;
    const needsDate = !dataConfirmed && !held && verdict.basis !== "sampled" && isDateDue;
    const mayProbe = tick.at >= progress.probeNotBefore && tick.at >= topic.readDeniedUntil;
    if ((mayBeMarkers || needsDate) && mayProbe && (doubtful || this.probes.length < MAX_PROBE_REQUESTS)) {
      const leader = partitions.leader[logRow] as number;
      const from = Math.max(committed, logStart);
      this.probes.push({ topic, partition, leader, from, next: firstUnread, logEnd, progress });
    }
  }
}
