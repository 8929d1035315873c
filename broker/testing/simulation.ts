import assert from "node:assert/strict";
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { readBatchHeader, splitBatches } from "@/lib/wire/records";
import { nextTurn } from "./fake-clock";
import { TestProducer } from "./producer";
import { seeded } from "./random";
import { batchOf, requestsOver, visibleRecords } from "./requests";
import { unlessDisconnected, World } from "./world";

const TRANSACTIONS_EACH = 8;
const PLAIN = [
  ["events", 0],
  ["events", 1],
];
const TABLE = ["table", 0];
const COMPACTING = { "segment.ms": 300, "min.cleanable.dirty.ratio": 0.01 };
const padded = (name, random) => `${name}/${"x".repeat(random.below(900))}`;
const nameOf = (value) => value.split("/")[0];

/** Commits, aborts and walks away from transactions. `outcome` is what the producer knows. */
async function transact(world, id, protocol, transactions) {
  const { random } = world;
  const producer = new TestProducer(world.connection().retrying, () => world.clock.now(), id, protocol);
  for (let number = 0, needsInit = true; number < TRANSACTIONS_EACH; number++) {
    if (needsInit) assert.equal((await producer.init(random.pick([400, 60_000]))).errorCode, 0);
    const transaction = { id, number, outcome: "aborted", names: [], rows: [] };
    transactions.push(transaction);
    const name = `${id}.${number}`;
    let errorCode = 0;
    for (let index = 0; index <= random.below(3) && errorCode === 0; index++) {
      const [topic, partition] = random.pick(PLAIN);
      transaction.names.push(`${name}.${index}`);
      ({ errorCode } = await producer.produce(topic, [padded(`${name}.${index}`, random)], partition));
    }
    if (errorCode === 0) {
      const row = { key: `key-${random.below(4)}`, value: random.chance(0.2) ? null : padded(name, random) };
      const reply = await producer.produce(TABLE[0], [[row.key, row.value]]);
      transaction.rows.push({ ...row, offset: Number(reply.baseOffset) });
      errorCode = reply.errorCode;
    }
    errorCode ||= (await producer.commitOffset(id, "inputs", number)).errorCode;
    const choice =
      errorCode === 0 ? random.pick(["commit", "commit", "commit", "abort", "vanish"]) : "vanish";
    if (choice !== "vanish") ({ errorCode } = await producer.end(choice === "commit"));
    if (choice === "commit" && errorCode === 0) transaction.outcome = "committed";
    const fenced = [ErrorCode.InvalidProducerEpoch, ErrorCode.ProducerFenced, ErrorCode.InvalidTxnState];
    assert.ok(errorCode === 0 || fenced.includes(errorCode), `${name} failed with error ${errorCode}`);
    needsInit = errorCode !== 0 || choice === "vanish";
  }
  await producer.init();
}

/** Keeps several batches in flight, and after a failure sends again from the first that is unacknowledged. */
async function pipeline(world, acknowledged) {
  const { once, retrying, moveOn } = world.connection();
  const producer = new TestProducer(retrying, () => world.clock.now());
  await producer.init();
  producer.send = once;
  for (let round = 0; round < TRANSACTIONS_EACH; round++) {
    // Until a partition knows a producer, it accepts any sequence.
    const names = Array.from({ length: round === 0 ? 1 : 4 }, (_, index) => `idempotent.${round}.${index}`);
    const unsent = names.map((name) => ({
      name,
      batch: producer.nextBatch("events", [padded(name, world.random)]),
    }));
    while (unsent.length > 0) {
      const replies = await Promise.all(
        unsent.map(({ batch }) => producer.sendBatch("events", batch).catch(unlessDisconnected)),
      );
      assert.ok(
        !replies[0] ||
          [0, ErrorCode.KafkaStorageError, ErrorCode.NotLeaderOrFollower].includes(replies[0].errorCode),
        `error ${replies[0]?.errorCode}`,
      );
      if (replies[0]?.errorCode === ErrorCode.NotLeaderOrFollower) moveOn();
      while (replies[0]?.errorCode === 0)
        acknowledged.set(unsent.shift().name, Number(replies.shift().baseOffset));
      await nextTurn();
    }
  }
}

/** Follows a partition as a read_committed consumer would, while everything else goes on. */
async function follow(world, [topic, partition], seen, isOver) {
  const { fetch } = requestsOver(world.connection().retrying);
  for (let offset = 0; !isOver(); ) {
    const reply = await fetch(topic, offset, { partition, committed: true, maxWaitMs: 50 });
    assert.equal(reply.errorCode, 0, `a reader at ${topic}-${partition}@${offset} is refused`);
    seen.push(...visibleRecords(reply).filter((record) => record.offset >= offset));
    for (const batch of splitBatches(reply.records)) offset = readBatchHeader(batch).lastOffset + 1;
  }
}

/** Runs one seed and throws if anything acknowledged is lost, anything is doubled, or anything aborted is read. */
export async function simulate(seed, brokerCount = 1) {
  const world = new World(seeded(seed), brokerCount);
  const admin = requestsOver(world.connection().retrying);
  const transactions = [];
  const acknowledged = new Map();
  const seen = [...PLAIN, TABLE].map(() => []);

  const story = async () => {
    await admin.createCoordinators();
    await admin.createTopic("inputs");
    await admin.produceBatch("inputs", batchOf(Array(TRANSACTIONS_EACH).fill("input"), world.clock.now()));
    await admin.createTopic("events", { "segment.ms": world.random.pick([200, 100_000]) }, PLAIN.length);
    await admin.createTopic(TABLE[0], {
      ...COMPACTING,
      "cleanup.policy": "compact",
      "delete.retention.ms": 500,
    });
    for (const topic of [OFFSETS_TOPIC, TRANSACTIONS_TOPIC])
      await admin.setConfigs(topic, { ...COMPACTING, "delete.retention.ms": 500 });

    world.hasFaults = true;
    let isOver = false;
    const writers = Promise.all([
      transact(world, "old", 1, transactions),
      transact(world, "new", 2, transactions),
      pipeline(world, acknowledged),
    ]).finally(() => {
      isOver = true;
    });
    await Promise.all([
      writers,
      ...[...PLAIN, TABLE].map((source, index) => follow(world, source, seen[index], () => isOver)),
    ]);
    world.hasFaults = false;
    world.crash();
    await world.untilAllInSync();
    for (const [topic, partition] of PLAIN)
      assert.equal(new Set(world.replicaContents(topic, partition)).size, 1, "the replicas differ");

    const logs = [];
    for (const [topic, partition] of [...PLAIN, TABLE])
      logs.push(await admin.read(topic, { partition, committed: true }));
    checkEvents(logs, seen, transactions, acknowledged);
    checkTable(logs.at(-1), seen.at(-1), transactions);
    for (const id of ["old", "new"]) {
      const last = transactions.findLast(
        (transaction) => transaction.id === id && transaction.outcome === "committed",
      );
      assert.equal(await admin.committed(id, "inputs"), last?.number ?? -1, `the offset of ${id}`);
    }
  };
  await world.runUntil(story()).catch((error) => {
    throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
  });
  return { ...world.faults, commits: transactions.filter(({ outcome }) => outcome === "committed").length };
}

function checkEvents(logs, seen, transactions, acknowledged) {
  const committed = transactions
    .filter(({ outcome }) => outcome === "committed")
    .flatMap(({ names }) => names);
  const found = PLAIN.flatMap((_, index) => logs[index].map(({ value }) => nameOf(value)));
  assert.deepEqual(found.toSorted(), [...committed, ...acknowledged.keys()].sort());
  const idempotent = logs[0].filter(({ value }) => value.startsWith("idempotent"));
  assert.deepEqual(
    idempotent.map(({ value, offset }) => [nameOf(value), offset]),
    [...acknowledged],
  );
  for (const index of PLAIN.keys()) assert.deepEqual(seen[index], logs[index].slice(0, seen[index].length));
}

function checkTable(log, seen, transactions) {
  const rows = transactions
    .filter(({ outcome }) => outcome === "committed")
    .flatMap((transaction) => transaction.rows);
  const byOffset = new Map(rows.map((row) => [row.offset, row]));
  for (const record of [...log, ...seen]) assert.deepEqual(record, byOffset.get(record.offset));
  const tableOf = (records) => {
    const latest = new Map(
      records.toSorted((left, right) => left.offset - right.offset).map(({ key, value }) => [key, value]),
    );
    return [...latest].filter(([, value]) => value !== null).sort();
  };
  assert.deepEqual(tableOf(log), tableOf(rows));
}
