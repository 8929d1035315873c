import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import type { LogStore } from "./log-store";
import type { PartitionLog } from "./partition-log";
import {
  appendState,
  type RecordOrigin,
  replayState,
  type StateMachine,
  type StateRecord,
} from "./state-log";

/** Clients do not know a storage error from a coordinator, but do retry this one. */
function unavailable(error: unknown): never {
  throw error instanceof Refusal ? new Refusal(ErrorCode.CoordinatorNotAvailable, error.message) : error;
}

/** An internal topic as its coordinator sees it: each key has its partition, and each partition its machine. */
export class CoordinatorLog {
  constructor(
    private readonly logs: LogStore,
    readonly topic: string,
    private readonly machineFor: (partition: number) => StateMachine,
  ) {}

  async replay(): Promise<void> {
    for (const [partition, log] of this.logs.find(this.topic)?.logs.entries() ?? []) {
      await replayState(log, this.machineFor(partition));
    }
  }

  partitionOf(key: string): number {
    const partition = this.logs.partitionFor(this.topic, key);
    if (partition === undefined) throw new Refusal(ErrorCode.NotCoordinator);
    return partition;
  }

  logOf(key: string): PartitionLog {
    return this.logs.partition(this.topic, this.partitionOf(key)) as PartitionLog;
  }

  append(key: string, records: StateRecord[], transaction?: RecordOrigin["transaction"]): number {
    const log = this.logOf(key);
    // Markers matter from the first transactional record on, also in a topic that was created after the start.
    if (transaction) log.onMarker ??= this.machineFor(this.partitionOf(key)).applyMarker;
    try {
      return appendState(log, records, transaction && { ...transaction, transactional: true });
    } catch (error) {
      return unavailable(error);
    }
  }

  /** Resolves once all that was written for the key is on disk. Undefined if it already is. */
  durable(key: string): Promise<void> | undefined {
    return this.logOf(key).sync()?.catch(unavailable);
  }
}
