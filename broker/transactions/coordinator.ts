import { TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { buildMarker } from "@/lib/wire/records";
import type { Cluster } from "../cluster";
import type { Controller } from "../controller/controller";
import { CoordinatorLog } from "../log/coordinator-log";
import type { LogStore } from "../log/log-store";
import type { StateRecord } from "../log/state-log";
import { attemptAsync, outcomeOf, Refusal } from "../refusal";
import type { Cancel, Clock } from "../system/clock";
import { Limiter } from "../system/limiter";
import { getOrCreate } from "../system/maps";
import { judgeEnd } from "./end-rules";
import {
  isEnding,
  LAST_EPOCH,
  type ProducerIdentity,
  readTransaction,
  type Transaction,
  transactionKey,
  transactionRecord,
} from "./transaction";

const RETRY_MS = 200;
const NO_PARTITIONS: Transaction["partitions"] = new Map();

export interface TopicPartitions {
  name: string;
  partitions: readonly number[];
}

/** Decides each transaction's outcome, and sees it through to every partition. */
export class TransactionCoordinator {
  readonly transactions = new Map<string, Transaction>();
  readonly log: CoordinatorLog;
  /** Work on one transactional id waits its turn, where Kafka would tell the client to retry. */
  private readonly turns = new Map<string, Limiter>();
  private readonly timers = new Map<string, Cancel>();
  /** The epoch whose holder may still ask for the current one: its own request, or a time-out, raised it. */
  private readonly earlierEpochs = new Map<string, number>();

  private readonly clock: Clock;
  private readonly controller: Controller;

  constructor(
    private readonly cluster: Cluster,
    logs: LogStore,
  ) {
    this.clock = cluster.shared.host.clock;
    this.controller = cluster.shared.controller;
    const among = (owns: (id: string) => boolean) =>
      [...this.transactions.values()].filter(({ id }) => owns(id));
    this.log = new CoordinatorLog(logs, TRANSACTIONS_TOPIC, {
      machineFor: () => ({ apply: (record) => this.apply(record) }),
      onLoaded: (owns) => {
        for (const transaction of among(owns)) this.takeOver(transaction);
      },
      unload: (owns) => {
        for (const { id } of among(owns)) {
          this.setTimer(id);
          this.transactions.delete(id);
          this.earlierEpochs.delete(id);
        }
      },
    });
  }

  /** Gives the id a new epoch, which fences whoever had it. `claimed` is the producer's own, if it has one. */
  initProducer(id: string, timeoutMs: number, claimed?: ProducerIdentity): Promise<ProducerIdentity> {
    return this.inTurn(id, async () => {
      let known = this.transactions.get(id);
      if (known && isEnding(known)) throw new Refusal(ErrorCode.ConcurrentTransactions);
      if (known && claimed && !isSameProducer(known, claimed)) {
        const isRepeat =
          claimed.producerId === known.producerId && claimed.producerEpoch === this.earlierEpochs.get(id);
        const isAcrossNewId =
          claimed.producerId === known.previousProducerId && claimed.producerEpoch === LAST_EPOCH;
        if (!(isRepeat || isAcrossNewId) || known.state === "Ongoing")
          throw new Refusal(ErrorCode.ProducerFenced);
        return this.write({ ...known, ...fresh(timeoutMs) });
      }
      if (known?.state === "Ongoing") known = await this.end(known, false, true);
      if (known && isEnding(known)) throw new Refusal(ErrorCode.ConcurrentTransactions);

      const identity =
        known && known.producerEpoch < LAST_EPOCH
          ? { ...known, producerEpoch: known.producerEpoch + 1 }
          : {
              producerId: await this.controller.allocateProducerId(),
              producerEpoch: 0,
              previousProducerId: known?.producerId ?? -1n,
            };
      const written = this.write({ ...identity, id, ...fresh(timeoutMs) });
      if (claimed) this.earlierEpochs.set(id, claimed.producerEpoch);
      else this.earlierEpochs.delete(id);
      return written;
    });
  }

  addPartitions(
    id: string,
    producer: ProducerIdentity,
    topics: readonly TopicPartitions[],
    protocolVersion: number,
  ) {
    return this.inTurn(id, () => {
      const transaction = this.owned(id, producer);
      const isNew = transaction.state !== "Ongoing";
      const partitions = new Map(
        isNew ? [] : Array.from(transaction.partitions, ([name, ids]) => [name, new Set(ids)] as const),
      );
      let hasGrown = isNew;
      for (const topic of topics) {
        const ids = getOrCreate(partitions, topic.name, () => new Set());
        for (const partition of topic.partitions) hasGrown = ids.size < ids.add(partition).size || hasGrown;
      }
      if (!hasGrown) return;
      const startedAtMs = isNew ? this.clock.now() : transaction.startedAtMs;
      const ongoing = this.write({
        ...transaction,
        state: "Ongoing",
        partitions,
        startedAtMs,
        protocolVersion,
      });
      if (isNew) this.abortAtTimeout(ongoing);
    });
  }

  /** Whether the producer can write to the partition at once, with its enrolment on disk. */
  isEnrolled(id: string, producer: ProducerIdentity, topic: string, partition: number): boolean {
    const transaction = this.transactions.get(id);
    if (
      this.log.isLoading ||
      transaction?.state !== "Ongoing" ||
      !isSameProducer(transaction, producer) ||
      this.turns.has(id)
    )
      return false;
    return transaction.partitions.get(topic)?.has(partition) ?? false;
  }

  /** Refuses a write that no marker would ever follow. It must come right before the append. */
  verify(id: string, producer: ProducerIdentity, topic: string, partition: number): void {
    const { state, partitions } = this.owned(id, producer);
    if (state !== "Ongoing" || !partitions.get(topic)?.has(partition)) {
      throw new Refusal(ErrorCode.TransactionAbortable, "The partition was not added to the transaction");
    }
  }

  /** Resolves once every partition has its marker on disk, with the identity for the next transaction. */
  endTransaction(id: string, producer: ProducerIdentity, commits: boolean, protocolVersion: number) {
    return this.inTurn(id, async (): Promise<ProducerIdentity> => {
      const transaction = this.existing(id);
      if (judgeEnd(transaction, producer, commits, protocolVersion) === "repeat") return transaction;
      const ended = await this.end({ ...transaction, protocolVersion }, commits, protocolVersion >= 2);
      return ended.nextProducerId >= 0n ? { producerId: ended.nextProducerId, producerEpoch: 0 } : ended;
    });
  }

  /** Forgets the ids that have been idle since `beforeMs`. */
  expire(beforeMs: number): void {
    for (const transaction of this.transactions.values()) {
      const { id, state, updatedAtMs } = transaction;
      if (updatedAtMs >= beforeMs || state === "Ongoing" || isEnding(transaction) || this.turns.has(id))
        continue;
      this.append(id, { key: transactionKey(id), value: null });
      this.earlierEpochs.delete(id);
    }
  }

  /** Finishes what was decided before a crash, or by the coordinator before this one. */
  private takeOver(transaction: Transaction): void {
    if (transaction.state === "Ongoing") this.abortAtTimeout(transaction);
    if (isEnding(transaction))
      this.inTurn(transaction.id, () => this.complete(transaction, true)).catch(outcomeOf);
  }

  private async end(transaction: Transaction, commits: boolean, raisesEpoch: boolean): Promise<Transaction> {
    const producerEpoch = transaction.producerEpoch + (raisesEpoch ? 1 : 0);
    const decided = this.write({
      ...transaction,
      producerEpoch,
      nextProducerId: producerEpoch > LAST_EPOCH ? await this.controller.allocateProducerId() : -1n,
      state: commits ? "PrepareCommit" : "PrepareAbort",
    });
    this.setTimer(transaction.id);
    if (raisesEpoch) this.earlierEpochs.set(transaction.id, transaction.producerEpoch);
    await this.log.durable(transaction.id);
    return this.complete(decided);
  }

  /** The decision stands whatever happens here, so a failure is tried again until it works. */
  private async complete(decided: Transaction, isRetry = false): Promise<Transaction> {
    const { id, producerId, nextProducerId } = decided;
    const { errorCode } = await attemptAsync(async () => {
      this.checkCurrent(decided);
      await this.writeMarkers(decided, isRetry);
      this.checkCurrent(decided);
      const state = decided.state === "PrepareCommit" ? "CompleteCommit" : "CompleteAbort";
      const next = nextProducerId >= 0n && {
        producerId: nextProducerId,
        producerEpoch: 0,
        previousProducerId: producerId,
      };
      this.write({ ...decided, ...next, nextProducerId: -1n, state, partitions: NO_PARTITIONS });
    });
    if (errorCode !== ErrorCode.None && this.transactions.get(id) === decided)
      this.setTimer(id, RETRY_MS, () => this.complete(decided, true));
    return this.existing(id);
  }

  private async writeMarkers(decided: Transaction, isRetry: boolean): Promise<void> {
    const committed = decided.state === "PrepareCommit";
    const marker = { ...decided, committed, coordinatorEpoch: this.log.logOf(decided.id).leaderEpoch };
    const { topicsByName } = this.controller.metadata;
    const batch = buildMarker(marker, this.clock.now());
    const write = async (topic: string, partition: number) => {
      if (!topicsByName.get(topic)?.partitions[partition]) return;
      const log = this.cluster.leaderLog(topic, partition);
      if (!log) throw new Refusal(ErrorCode.LeaderNotAvailable);
      if (!isRetry || log.producers.open.has(decided.producerId)) log.append(batch, true);
      await log.committed();
    };
    const writes = [...decided.partitions].flatMap(([topic, ids]) =>
      Array.from(ids, (id) => write(topic, id)),
    );
    const failure = (await Promise.allSettled(writes)).find((result) => result.status === "rejected");
    if (failure) throw failure.reason;
  }

  private abortAtTimeout({ id, startedAtMs, timeoutMs }: Transaction): void {
    const leftMs = Math.min(timeoutMs, startedAtMs + timeoutMs - this.clock.now());
    const abort = async () => {
      const transaction = this.existing(id);
      if (transaction.state !== "Ongoing" || transaction.startedAtMs !== startedAtMs) return;
      // Stands in case the decision cannot be written.
      this.setTimer(id, RETRY_MS, abort);
      await this.end(transaction, false, true);
    };
    this.setTimer(id, leftMs, abort);
  }

  private setTimer(id: string, delayMs?: number, work?: () => Promise<unknown>): void {
    this.timers.get(id)?.();
    this.timers.delete(id);
    if (delayMs === undefined || !work) return;
    this.timers.set(
      id,
      this.clock.after(delayMs, () => attemptAsync(() => this.inTurn(id, work).then(() => {}))),
    );
  }

  private async inTurn<Result>(id: string, work: () => Result | Promise<Result>): Promise<Result> {
    const turn = getOrCreate(this.turns, id, () => new Limiter());
    try {
      return await turn.run(async () => {
        this.log.logOf(id);
        const result = await work();
        // The record of completion only saves recovery some work, so nobody waits for it.
        if (!this.transactions.get(id)?.state.startsWith("Complete")) await this.log.durable(id);
        return result;
      });
    } finally {
      if (turn.isIdle) this.turns.delete(id);
    }
  }

  /** While we waited, another broker may have been the coordinator and finished the work. */
  private checkCurrent(transaction: Transaction): void {
    if (this.existing(transaction.id) !== transaction) throw new Refusal(ErrorCode.NotCoordinator);
  }

  private existing(id: string): Transaction {
    this.log.logOf(id);
    const transaction = this.transactions.get(id);
    if (!transaction) throw new Refusal(ErrorCode.InvalidProducerIdMapping);
    return transaction;
  }

  private owned(id: string, { producerId, producerEpoch }: ProducerIdentity): Transaction {
    const transaction = this.existing(id);
    if (transaction.producerId !== producerId) throw new Refusal(ErrorCode.InvalidProducerIdMapping);
    if (transaction.producerEpoch !== producerEpoch) throw new Refusal(ErrorCode.ProducerFenced);
    if (isEnding(transaction)) throw new Refusal(ErrorCode.ConcurrentTransactions);
    return transaction;
  }

  private write(transaction: Omit<Transaction, "updatedAtMs">): Transaction {
    this.append(transaction.id, transactionRecord({ ...transaction, updatedAtMs: this.clock.now() }));
    return this.existing(transaction.id);
  }

  private append(id: string, record: StateRecord): void {
    this.log.append(id, [record]);
    this.apply(record);
  }

  private apply(record: StateRecord): void {
    const [id, transaction] = readTransaction(record);
    if (transaction) this.transactions.set(id, transaction);
    else this.transactions.delete(id);
  }
}

const isSameProducer = (left: ProducerIdentity, right: ProducerIdentity) =>
  left.producerId === right.producerId && left.producerEpoch === right.producerEpoch;

const fresh = (timeoutMs: number) =>
  ({
    timeoutMs,
    state: "Empty",
    partitions: NO_PARTITIONS,
    startedAtMs: -1,
    nextProducerId: -1n,
    protocolVersion: 0,
  }) as const;
