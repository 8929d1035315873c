import { SCHEMAS_TOPIC } from "@/lib/wire/enums";
import type { Cluster } from "../cluster";
import type { PartitionLog } from "../log/partition-log";
import { appendState, replayRange, type StateRecord } from "../log/state-log";
import { Limiter } from "../system/limiter";
import { RegistryError } from "./errors";
import { State } from "./state";

/** Keeps the state in step with partition 0 of `_schemas`, on whichever broker leads it. */
export class Store {
  readonly #reads = new Limiter();
  readonly #changes = new Limiter();
  #seen = { topicId: "", offset: 0, state: new State() };

  constructor(private readonly cluster: Cluster) {}

  /** What is on every disk that counts. It creates no topic. */
  read(): Promise<State> {
    return this.#reads.run(async () => {
      const topicId = this.cluster.shared.metadata.topicsByName.get(SCHEMAS_TOPIC)?.id ?? "";
      const log = topicId ? this.#log() : undefined;
      if (topicId !== this.#seen.topicId || (log && log.endOffset < this.#seen.offset)) {
        this.#seen = { topicId, offset: 0, state: new State() };
      }
      const { state, offset } = this.#seen;
      if (log && offset < log.highWatermark) {
        const end = log.highWatermark;
        await replayRange(
          log,
          { apply: (record, { transaction }) => transaction || state.apply(record) },
          offset,
          end,
        );
        this.#seen.offset = end;
      }
      return state;
    });
  }

  /** Decides on the newest state, one change at a time, and resolves once the records are durable. */
  change<Result>(decide: (state: State) => Promise<[Result, StateRecord[]]>): Promise<Result> {
    return this.#changes.run(async () => {
      const { metadata, topics } = this.cluster.shared;
      if (metadata.topicsByName.has(SCHEMAS_TOPIC)) await this.#log().committed();
      const [result, records] = await decide(await this.read());
      if (records.length === 0) return result;
      for (const refusal of (await topics.ensure([{ name: SCHEMAS_TOPIC, numPartitions: 1 }])).values()) {
        throw refusal;
      }
      const log = this.#log();
      if (log.config.deletes) {
        throw new RegistryError(
          "store",
          `${SCHEMAS_TOPIC} would lose schemas. Set its cleanup.policy to compact.`,
        );
      }
      if (log.isUnderMinIsr)
        throw new RegistryError("store", `${SCHEMAS_TOPIC} has too few replicas in sync.`);
      appendState(log, records);
      await log.committed();
      return result;
    });
  }

  #log(): PartitionLog {
    const log = this.cluster.leaderLog(SCHEMAS_TOPIC, 0);
    if (!log) throw new RegistryError("store", `${SCHEMAS_TOPIC} has no leader that is running.`);
    return log;
  }
}
