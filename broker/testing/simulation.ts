import assert from "node:assert/strict";
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { readBatchHeader, splitBatches } from "@/lib/wire/records";
import { openBroker } from "../broker";
import { Disconnected, TestClient } from "./client";
import { FakeClock, nextTurn } from "./fake-clock";
import { FakeDisk } from "./fake-disk";
import { TestProducer } from "./producer";
import { seeded } from "./random";
import { requestsOver, visibleRecords } from "./requests";

const TRANSACTIONS_EACH = 8;
const MAX_TURNS = 200_000;
const PLAIN = [
  ["events", 0],
  ["events", 1],
];
const TABLE = ["table", 0];
const SETTINGS = new Map([
  ["osprey.disk.reserve.bytes", "0"],
  ["log.cleaner.backoff.ms", "400"],
  ["log.flush.offset.checkpoint.interval.ms", "700"],
]);
const COMPACTING = { "segment.ms": 300, "min.cleanable.dirty.ratio": 0.01 };
/** What a real client would retry unchanged. */
const RETRIABLE = /"(errorCode|partitionErrorCode)":(14|15|19|51|56)\b/;

/** A broker on a fake disk that loses power, is killed and fills up, at points that the seed picks. */
class World {
  clients = new Set();
  faults = { powerCuts: 0, kills: 0, fullDisks: 0 };
  hasFaults = false;
  bugs = [];

  constructor(public random) {
    this.clock = new FakeClock();
    this.boot(new FakeDisk(random));
  }

  boot(disk) {
    for (const client of this.clients) client.drop();
    this.clients.clear();
    Object.assign(this, { disk, broker: undefined, clock: new FakeClock(this.clock.now()) });
    let changesLeft = 5 + this.random.below(150);
    disk.onChange = () => {
      if (this.hasFaults && this.disk === disk && --changesLeft === 0) this.crash();
    };
    const report = (_level, message) => message.includes("\n    at ") && this.bugs.push(message);
    // The start waits a turn, as a crash can come in the middle of any write.
    nextTurn()
      .then(() => openBroker({ clock: this.clock, disk, report }, "/data", SETTINGS))
      .then(
        (broker) => {
          if (this.disk === disk) this.broker = broker;
        },
        (error) => this.bugs.push(error.stack),
      );
  }

  crash() {
    const isPowerCut = this.random.chance(0.75);
    this.faults[isPowerCut ? "powerCuts" : "kills"]++;
    this.boot(isPowerCut ? this.disk.afterPowerCut({ tears: true }) : this.disk.afterKill());
  }

  async runUntil(work) {
    let isDone = false;
    const done = work.finally(() => {
      isDone = true;
    });
    done.catch(() => {});
    for (let turn = 0; !isDone; turn++) {
      assert.deepEqual(this.bugs, []);
      assert.ok(turn < MAX_TURNS, "the clients make no progress");
      await nextTurn();
      if (!this.broker) continue;
      this.clock.advance(this.random.below(12));
      if (!this.hasFaults || this.random.chance(0.05)) this.disk.freeBytes = Number.POSITIVE_INFINITY;
      if (this.hasFaults && this.random.chance(0.004)) {
        this.disk.freeBytes = this.random.below(1500);
        this.faults.fullDisks++;
      }
    }
    return done;
  }

  /** One connection that is made again after each crash. */
  connection() {
    let client = { isClosed: true };
    const once = async (...request) => {
      while (client.isClosed && !this.broker) await nextTurn();
      if (client.isClosed) {
        client = new TestClient(this.broker);
        this.clients.add(client);
      }
      return client.send(...request);
    };
    const retrying = async (...request) => {
      for (;;) {
        const reply = await once(...request).catch(unlessDisconnected);
        const text = JSON.stringify(reply, (key, value) =>
          key === "records" || typeof value === "bigint" ? 0 : value,
        );
        if (reply && !RETRIABLE.test(text)) return reply;
        await nextTurn();
      }
    };
    return { once, retrying };
  }
}

function unlessDisconnected(error) {
  if (!(error instanceof Disconnected)) throw error;
}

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
    errorCode ||= (await producer.commitOffset(id, "events", 1000 + number)).errorCode;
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
  const { once, retrying } = world.connection();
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
        !replies[0] || [0, ErrorCode.KafkaStorageError].includes(replies[0].errorCode),
        `error ${replies[0]?.errorCode}`,
      );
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
export async function simulate(seed) {
  const world = new World(seeded(seed));
  const admin = requestsOver(world.connection().retrying);
  const transactions = [];
  const acknowledged = new Map();
  const seen = [...PLAIN, TABLE].map(() => []);

  const story = async () => {
    await admin.createCoordinators();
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

    const logs = [];
    for (const [topic, partition] of [...PLAIN, TABLE])
      logs.push(await admin.read(topic, { partition, committed: true }));
    checkEvents(logs, seen, transactions, acknowledged);
    checkTable(logs.at(-1), seen.at(-1), transactions);
    for (const id of ["old", "new"]) {
      const last = transactions.findLast(
        (transaction) => transaction.id === id && transaction.outcome === "committed",
      );
      assert.equal(
        await admin.committed(id, "events"),
        last ? 1000 + last.number : -1,
        `the offset of ${id}`,
      );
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
