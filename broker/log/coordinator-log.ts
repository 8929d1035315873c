import { ErrorCode } from "@/lib/wire/errors";
import { outcomeOf, Refusal } from "../refusal";
import type { LogStore } from "./log-store";
import type { PartitionLog } from "./partition-log";
import {
  appendState,
  type RecordOrigin,
  replayState,
  type StateMachine,
  type StateRecord,
} from "./state-log";

/** The partition of an internal topic that holds `key`, by Java's string hash as in Kafka. */
export function partitionForKey(key: string, count: number): number {
  if (count === 1) return 0;
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0;
  return (hash === -(2 ** 31) ? 0 : Math.abs(hash)) % count;
}

/** Clients do not know a partition's errors from a coordinator, but do retry these. */
function asCoordinatorError(error: unknown): never {
  const hasMoved = outcomeOf(error).errorCode === ErrorCode.NotLeaderOrFollower;
  throw new Refusal(
    hasMoved ? ErrorCode.NotCoordinator : ErrorCode.CoordinatorNotAvailable,
    (error as Refusal).message,
  );
}

/** A coordinator's state for one partition. `owns` tells whether a key belongs to it. */
export interface Coordinated {
  machineFor(owns: (key: string) => boolean): StateMachine;
  onLoaded(owns: (key: string) => boolean): void;
  unload(owns: (key: string) => boolean): void;
}

/** The time for which this broker leads one partition. */
interface Term {
  log: PartitionLog;
  leaderEpoch: number;
  isLoaded: boolean;
  loading?: Promise<void>;
}

/** An internal topic as a coordinator sees it: it serves the keys of the partitions that its broker leads. */
export class CoordinatorLog {
  private readonly terms = new Map<number, Term>();
  private partitionCount = 0;

  constructor(
    private readonly logs: LogStore,
    readonly topic: string,
    private readonly state: Coordinated,
  ) {}

  get isLoading(): boolean {
    return [...this.terms.values()].some(({ isLoaded }) => !isLoaded);
  }

  /** Loads the partitions that the broker has come to lead, and drops those that it no longer does. */
  follow(): void {
    const logs = this.logs.find(this.topic)?.logs ?? [];
    this.partitionCount = logs.length;
    for (const [partition, log] of logs.entries()) {
      const term = this.terms.get(partition);
      const leads = log.isLeader && !log.offline;
      if (leads && term?.log === log && term.leaderEpoch === log.leaderEpoch) continue;
      this.endTerm(partition);
      if (leads) this.beginTerm(partition, log);
    }
  }

  resign(): void {
    for (const partition of this.terms.keys()) this.endTerm(partition);
  }

  /** Resolves once the partitions are loaded, and what loading wrote is on disk. */
  async loaded(): Promise<void> {
    for (const term of [...this.terms.values()]) await term.loading?.then(() => term.log.sync());
  }

  partitionOf(key: string): number {
    if (this.partitionCount === 0) throw new Refusal(ErrorCode.NotCoordinator);
    return partitionForKey(key, this.partitionCount);
  }

  /** Refuses a key that another broker is in charge of. */
  logOf(key: string): PartitionLog {
    const term = this.terms.get(this.partitionOf(key));
    if (!term?.isLoaded)
      throw new Refusal(term ? ErrorCode.CoordinatorLoadInProgress : ErrorCode.NotCoordinator);
    // After a failed sync, what is in memory may be more than a restart would find.
    if (term.log.offline) asCoordinatorError(term.log.offline);
    return term.log;
  }

  append(key: string, records: StateRecord[], transaction?: RecordOrigin["transaction"]): number {
    const log = this.logOf(key);
    try {
      return appendState(log, records, transaction && { ...transaction, transactional: true });
    } catch (error) {
      return asCoordinatorError(error);
    }
  }

  /** Resolves once all that was written for the key is on every disk that counts. Undefined if it already is. */
  durable(key: string): Promise<void> | undefined {
    return this.logOf(key).committed()?.catch(asCoordinatorError);
  }

  private owner(partition: number): (key: string) => boolean {
    return (key) => this.partitionOf(key) === partition;
  }

  private beginTerm(partition: number, log: PartitionLog): void {
    const term: Term = { log, leaderEpoch: log.leaderEpoch, isLoaded: !log.active };
    const owns = this.owner(partition);
    this.terms.set(partition, term);
    const load = async () => {
      await replayState(log, this.state.machineFor(owns));
      // The last leader may not have got its newest records to everyone, and we are about to act on them.
      await log.committed();
      if (this.terms.get(partition) !== term) return;
      term.isLoaded = true;
      this.state.onLoaded(owns);
    };
    term.loading = load().catch((error) => void outcomeOf(error));
  }

  private endTerm(partition: number): void {
    const term = this.terms.get(partition);
    if (!term) return;
    term.log.onMarker = undefined;
    this.terms.delete(partition);
    this.state.unload(this.owner(partition));
  }
}
