import type { KafkaClient } from "@/lib/kafka/client";
import { unanswered } from "@/lib/kafka/errors";
import { type FetchedPartition, fetchBatches, type ReadPosition } from "@/lib/kafka/records";
import { Routes } from "@/lib/kafka/routes";
import { ErrorCode } from "@/lib/wire/errors";
import { walkToData } from "./probe-walk";
import type { Progress } from "./progress";
import type { TopicTrack } from "./topic-tracker";

const BYTES_PER_RUN = 4 * 1024 * 1024;
const ROUNDS_PER_RUN = 16;
const PARTITIONS_PER_ROUND = 500;
/** A partition holds a Java producer's full batch. A larger one comes only as the first of an answer. */
const LIMITS = { maxBytes: 1024 * 1024, partitionMaxBytes: 17 * 1024 };
const RETRY_MS = 30_000;
const DENIED_RETRY_MS = 10 * 60_000;

/** A commit whose first unread record is worth a look. */
export interface ProbeRequest {
  topic: TopicTrack;
  partition: number;
  leader: number;
  /** Where the commit is, and up to where the log is known to hold no data. */
  from: number;
  next: number;
  logEnd: number;
  progress: Progress;
}

interface Probe {
  topic: TopicTrack;
  partition: number;
  leader: number;
  next: number;
  logEnd: number;
  requests: ProbeRequest[];
  settled: boolean;
}

/** Groups that rest at the same offset share a probe. Those nearest the end, the likely markers, go first. */
function merge(requests: ProbeRequest[]): Probe[] {
  const probes = new Map<string, Probe>();
  for (const request of requests) {
    const { topic, partition, leader, next, logEnd } = request;
    const key = `${topic.name} ${partition} ${next}`;
    const probe = probes.get(key) ?? { topic, partition, leader, next, logEnd, requests: [], settled: false };
    probe.requests.push(request);
    probes.set(key, probe);
  }
  return [...probes.values()].sort((a, b) => a.logEnd - a.next - (b.logEnd - b.next));
}

function postpone(probe: Probe, at: number): void {
  probe.settled = true;
  for (const { progress } of probe.requests) progress.probeNotBefore = at + RETRY_MS;
}

/** `isFirst` answers come whole whatever their size, so an empty one has nothing more to give. */
function absorb(probe: Probe, answer: FetchedPartition, isFirst: boolean, at: number) {
  if (answer.errorCode === ErrorCode.TopicAuthorizationFailed)
    probe.topic.readDeniedUntil = at + DENIED_RETRY_MS;
  if (answer.errorCode !== ErrorCode.None) return postpone(probe, at);

  const step = walkToData(answer, probe.next);
  const isStuck = !step.found && step.next === probe.next;
  if (isStuck) {
    // Behind an open transaction the next sample asks again, since an abort may leave nothing to read.
    if (probe.next >= answer.lastStableOffset) probe.settled = true;
    else if (isFirst) postpone(probe, at);
    return;
  }
  probe.next = step.next;
  probe.settled = step.found || step.next >= probe.logEnd;
  for (const { progress, from } of probe.requests) {
    progress.finding = { from, ...step };
    progress.redateNotBefore = at + RETRY_MS;
  }
}

/**
 * Reads where commits rest, to tell markers from data and to date old records. What the budget leaves over is
 * asked for again by the next sample. Tells whether anything was learnt.
 */
export async function runProbes(client: KafkaClient, requests: ProbeRequest[], at: number): Promise<boolean> {
  let open = merge(requests);
  let bytes = 0;
  for (let round = 0; round < ROUNDS_PER_RUN && bytes < BYTES_PER_RUN && open.length > 0; round++) {
    const asked = new Map<string, Probe>();
    const routes = new Routes<ReadPosition>();
    for (const probe of open) {
      const key = `${probe.topic.name} ${probe.partition}`;
      if (asked.has(key)) continue;
      asked.set(key, probe);
      routes.add(probe.leader, probe.topic.name, { partition: probe.partition, offset: BigInt(probe.next) });
      if (asked.size === PARTITIONS_PER_ROUND) break;
    }

    await routes.each(async (leader, positions) => {
      const answers = await fetchBatches(client, leader, positions, LIMITS).catch(unanswered);
      if (!answers) for (const probe of open) if (probe.leader === leader) postpone(probe, at);
      let isFirst = true;
      for (const { topic, partitions } of answers ?? []) {
        for (const answer of partitions) {
          const probe = asked.get(`${topic} ${answer.partitionIndex}`);
          if (probe) absorb(probe, answer, isFirst, at);
          bytes += answer.records?.length ?? 0;
          isFirst &&= !answer.records?.length;
        }
      }
    });
    open = open.filter(({ settled, topic }) => !settled && topic.readDeniedUntil <= at);
  }
  return bytes > 0 || requests.some(({ topic }) => topic.readDeniedUntil > at);
}
