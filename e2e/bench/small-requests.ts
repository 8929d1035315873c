import assert from "node:assert/strict";
import { OffsetFetch } from "@/lib/wire/messages";
import { ask } from "../support/raw-connection";
import { alternateWarm, type Contestant, sides, withBoth } from "./contestants";
import { load, onNewTopic } from "./passes";
import type { Row, Scenario } from "./report";

const CLIENTS = 50;
const MANY_CLIENTS = 1_000;
const MEMBERS = 200;
/** The last version that names topics instead of giving their ids. */
const OFFSETS_BY_NAME = 9;

const produce = (broker: Contestant, clients: number, rounds: number) =>
  onNewTopic(broker, { records: clients * rounds }, (TOPIC) =>
    load(broker, "produce-each", { TOPIC, CLIENTS: clients, COUNT: clients * rounds }),
  );

const commit = (broker: Contestant, rounds: number) =>
  onNewTopic(broker, {}, async (TOPIC) => {
    const result = await load(broker, "commit-each", { TOPIC, CLIENTS, COUNT: CLIENTS * rounds });
    const groups = Array.from({ length: CLIENTS }, (_, index) => ({
      groupId: `${TOPIC}-${index}`,
      topics: null,
    }));
    const stored = await ask(broker.port, OffsetFetch, { groups }, OFFSETS_BY_NAME);
    const offsets = stored.groups.map(({ topics }) => Number(topics[0]?.partitions[0]?.committedOffset));
    assert.deepEqual(offsets, Array(CLIENTS).fill(rounds));
    return result;
  });

const transact = (broker: Contestant, rounds: number) =>
  onNewTopic(broker, { records: 2 * CLIENTS * rounds }, (TOPIC) =>
    load(broker, "transact-each", { TOPIC, CLIENTS, COUNT: CLIENTS * rounds }),
  );

const rebalance = (broker: Contestant) =>
  onNewTopic(broker, { partitions: MEMBERS }, (TOPIC) =>
    load(broker, "rebalance", { TOPIC, CLIENTS: MEMBERS }),
  );

/** Many clients that each wait for one small answer before they ask again. */
export const smallRequests: Scenario = ({ runs, scaled }) =>
  withBoth(
    () => ({ syncing: true }),
    async (brokers) => {
      const rounds = (count: number) => Math.max(scaled(count), 2);
      const rated = async (
        work: string,
        unit: Row["unit"],
        pass: (broker: Contestant) => ReturnType<typeof load>,
      ) => {
        const results = await alternateWarm(runs, (name) => pass(brokers[name]));
        return { work, unit, ...sides(results, unit === "ms" ? "elapsedMs" : "rate"), target: 2 };
      };
      return [
        await rated("50 producers, 100 B, no linger", "records/s", (broker) =>
          produce(broker, CLIENTS, rounds(300)),
        ),
        await rated("1,000 such producers", "records/s", (broker) =>
          produce(broker, MANY_CLIENTS, rounds(15)),
        ),
        await rated("Offset commits by 50 groups", "commits/s", (broker) => commit(broker, rounds(300))),
        await rated("Transactions by 50 producers", "transactions/s", (broker) =>
          transact(broker, rounds(60)),
        ),
        await rated("200 members join a group", "ms", rebalance),
      ];
    },
  );
