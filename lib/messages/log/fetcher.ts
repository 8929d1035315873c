import { setTimeout as delay } from "node:timers/promises";
import type { KafkaClient } from "@/lib/kafka/client";
import { ConnectionError, KafkaError } from "@/lib/kafka/errors";
import { type FetchedPartition, fetchBatches } from "@/lib/kafka/records";
import { FULL_FETCH_BYTES } from "@/lib/kafka/spare-frames";
import { ErrorCode } from "@/lib/wire/errors";
import { type Bounds, findBounds } from "./bounds";
import type { Chunk, Span } from "./span";

/** With pauses that grow by `RETRY_MS`, these outlast an election. */
const MAX_FAILURES = 6;
const RETRY_MS = 100;
/** A broker that gives up waiting for tiered storage also answers with nothing, but later than this. */
const PROMPT_ANSWER_MS = 400;

const PASSING_ERRORS: number[] = [
  ErrorCode.OffsetOutOfRange,
  ErrorCode.UnknownTopicOrPartition,
  ErrorCode.LeaderNotAvailable,
  ErrorCode.NotLeaderOrFollower,
  ErrorCode.BrokerNotAvailable,
  ErrorCode.ReplicaNotAvailable,
  ErrorCode.KafkaStorageError,
  ErrorCode.OffsetNotAvailable,
];

interface Task {
  span: Span;
  leader: number;
  failures: number;
}

interface Reply {
  leader: number;
  asked: Task[];
  answers: FetchedPartition[] | Error;
  tookMs: number;
}

/** Fetches spans from their leaders. Each leader works on its next answer while the last one is being read. */
export class Fetcher {
  /** Offsets that retention took before they were read. */
  expired = 0;
  /** Partitions that were given up. */
  readonly missing: number[] = [];
  /** By partition, in the order of their turns. */
  private readonly tasks = new Map<number, Task>();
  private readonly inFlight = new Map<number, Promise<Reply>>();

  /** With `maxWaitMs`, a broker holds its answer until there is something new. */
  constructor(
    private readonly client: KafkaClient,
    private readonly topic: string,
    private readonly maxWaitMs = 0,
  ) {}

  add(span: Span, leader: number): void {
    this.tasks.set(span.partition, { span, leader, failures: 0 });
  }

  drop(partition: number): void {
    this.tasks.delete(partition);
  }

  /** What each answer brought, which may be nothing. */
  async *rounds(signal?: AbortSignal): AsyncGenerator<Chunk[]> {
    for (this.launch(); this.inFlight.size > 0 && this.tasks.size > 0; this.launch()) {
      const reply = await Promise.race(this.inFlight.values());
      this.inFlight.delete(reply.leader);
      signal?.throwIfAborted();
      const { chunks, failed } = this.absorb(reply);
      if (failed.length > 0) chunks.push(...(await this.recover(failed, reply)));
      this.launch();
      yield chunks;
    }
  }

  private launch(): void {
    const requests = new Map<number, { asked: Task[]; bytes: number }>();
    for (const task of this.tasks.values()) {
      if (this.inFlight.has(task.leader) || task.span.isRead) continue;
      const request = requests.get(task.leader) ?? { asked: [], bytes: 0 };
      requests.set(task.leader, request);
      request.bytes += task.span.maxBytes;
      // What the limit of the whole cuts short is fetched twice. A tail waits on all partitions at once.
      const fits = task.span.isEndless || request.bytes <= FULL_FETCH_BYTES;
      if (fits || request.asked.length === 0) request.asked.push(task);
    }
    for (const [leader, { asked }] of requests) this.inFlight.set(leader, this.ask(leader, asked));
  }

  private async ask(leader: number, asked: Task[]): Promise<Reply> {
    const partitions = asked.map(({ span }) => ({
      partition: span.partition,
      offset: BigInt(span.fetchOffset),
      maxBytes: span.maxBytes,
    }));
    const limits = {
      maxBytes: FULL_FETCH_BYTES,
      partitionMaxBytes: FULL_FETCH_BYTES,
      maxWaitMs: this.maxWaitMs,
    };
    const began = performance.now();
    const answers = await fetchBatches(this.client, leader, [{ topic: this.topic, partitions }], limits).then(
      (topics) => topics.flatMap((topic) => topic.partitions),
      (error: Error) => error,
    );
    return { leader, asked, answers, tookMs: performance.now() - began };
  }

  private absorb({ asked, answers, tookMs }: Reply) {
    const chunks: Chunk[] = [];
    const failed: Task[] = [];
    if (answers instanceof Error) {
      const passes = answers instanceof KafkaError && PASSING_ERRORS.includes(answers.code);
      if (passes || answers instanceof ConnectionError) return { chunks, failed: asked };
      throw answers;
    }
    // Kafka gives the first partition that has data a whole batch, however large.
    const isBarren = answers.every(({ records }) => !records?.length);
    for (const answer of answers) {
      const task = this.tasks.get(answer.partitionIndex);
      if (!task) continue;
      if (answer.errorCode !== ErrorCode.None) {
        if (!PASSING_ERRORS.includes(answer.errorCode)) throw new KafkaError(answer.errorCode);
        failed.push(task);
        continue;
      }
      const { span } = task;
      let chunk = span.take(answer);
      const stableEnd = Number(answer.lastStableOffset);
      if (!chunk && isBarren && !span.isEndless) {
        if (stableEnd >= span.end && tookMs < PROMPT_ANSWER_MS) chunk = span.skipGap(stableEnd);
        else failed.push(task);
      }
      if (chunk || stableEnd === span.start) task.failures = 0;
      if (!chunk) continue;
      chunks.push(chunk);
      // Those that got nothing come first next time.
      this.tasks.delete(span.partition);
      if (!span.isRead) this.tasks.set(span.partition, task);
    }
    return { chunks, failed };
  }

  /** Looks for the leaders and the logs' ends again. */
  private async recover(failed: Task[], { answers }: Reply): Promise<Chunk[]> {
    const hangs = answers instanceof ConnectionError && answers.problem === "timeout";
    await delay(RETRY_MS * Math.min(...failed.map(({ failures }) => failures)));
    const partitions = failed.map(({ span }) => span.partition).join();
    const { found } = await findBounds(this.client, { topic: this.topic, partitions });
    const byPartition = new Map(found.map((bounds) => [bounds.partition, bounds]));
    return failed.flatMap((task) => {
      const bounds = byPartition.get(task.span.partition);
      if (++task.failures <= MAX_FAILURES && (bounds || !hangs)) return bounds ? this.fit(task, bounds) : [];
      this.missing.push(task.span.partition);
      this.drop(task.span.partition);
      return [];
    });
  }

  private fit(task: Task, { leader, partition, logStart, logEnd }: Bounds): Chunk[] {
    const { span } = task;
    task.leader = leader;
    // A log that has lost its end is followed from its new end.
    if (span.isEndless) span.start = Math.min(span.start, logEnd);
    if (logStart <= span.start) return [];
    const gone = { partition, start: span.start, end: Math.min(logStart, span.end), batches: [] };
    this.expired += gone.end - gone.start;
    span.start = gone.end;
    return span.backward ? [] : [gone];
  }
}
