import type { PartitionLog } from "../log/partition-log";
import { appendState, type StateRecord } from "../log/state-log";
import { attempt, type Outcome, outcomeOf } from "../refusal";
import { Limiter } from "../system/limiter";
import { type Metadata, metadataRecord, type Tables } from "./metadata";

const PRODUCER_ID_BLOCK = 1000;
const PRODUCER_ID_COUNTER = "producer-id";

/** The changes that one request wants. A null value removes the row. */
export class Draft {
  readonly records: StateRecord[] = [];
  /** How many partitions it adds. */
  partitionCount = 0;

  put<Table extends keyof Tables>(table: Table, key: string, value: Tables[Table] | null): void {
    this.records.push(metadataRecord(table, key, value));
  }
}

/** Makes one change to the metadata at a time. Nobody sees a change before it is on disk. */
export class Controller {
  /** Those that run, and are not paused for longer than their session. */
  readonly liveNodeIds = new Set<number>();
  private readonly lock = new Limiter();
  private nextProducerId = 0;
  private producerIdLimit = 0;

  constructor(
    readonly metadata: Metadata,
    private readonly log: PartitionLog,
    /** The brokers that can hold replicas. */
    readonly nodeIds: number[],
  ) {}

  /** `plan` sees every earlier change. What it drafts is written whole or not at all. */
  change<Result>(plan: (draft: Draft) => Result, validateOnly = false): Promise<Result> {
    return this.lock.run(async () => {
      const draft = new Draft();
      const result = plan(draft);
      if (!validateOnly && draft.records.length > 0) await this.write(draft.records);
      return result;
    });
  }

  /** Each item succeeds or fails alone, and they share one write. `plan` drafts only once it cannot refuse. */
  async changeEach<Item, Result extends object>(
    items: readonly Item[],
    plan: (item: Item, draft: Draft) => Result | undefined,
    validateOnly = false,
  ): Promise<(Outcome & Partial<Result> & { item: Item })[]> {
    const planEach = (draft: Draft) =>
      items.map((item) => ({ ...attempt(() => plan(item, draft) as Result), item }));
    try {
      return await this.change(planEach, validateOnly);
    } catch (error) {
      return items.map((item) => ({ ...(outcomeOf(error) as Outcome & Partial<Result>), item }));
    }
  }

  /** Ids are reserved in blocks, so that none is handed out twice across a crash. */
  async allocateProducerId(): Promise<bigint> {
    while (this.nextProducerId >= this.producerIdLimit) {
      await this.lock.run(async () => {
        if (this.nextProducerId < this.producerIdLimit) return;
        const start = this.metadata.counter.get(PRODUCER_ID_COUNTER) ?? 0;
        await this.write([metadataRecord("counter", PRODUCER_ID_COUNTER, start + PRODUCER_ID_BLOCK)]);
        this.nextProducerId = start;
        this.producerIdLimit = start + PRODUCER_ID_BLOCK;
      });
    }
    return BigInt(this.nextProducerId++);
  }

  private async write(records: StateRecord[]): Promise<void> {
    appendState(this.log, records);
    await this.log.sync();
    for (const record of records) this.metadata.apply(record);
  }
}
