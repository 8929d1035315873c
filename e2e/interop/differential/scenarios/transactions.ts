import { OffsetTimestamp } from "@/lib/wire/enums";
import {
  AddOffsetsToTxn,
  AddPartitionsToTxn,
  DescribeProducers,
  DescribeTransactions,
  EndTxn,
  InitProducerId,
  ListTransactions,
  Produce,
  TxnOffsetCommit,
  WriteTxnMarkers,
} from "@/lib/wire/messages";
import { buildBatch } from "@/lib/wire/records";
import { scenario } from "../harness/scenario";
import { classicMember } from "./classic-groups";
import {
  batch,
  committed,
  createTopic,
  fetchFrom,
  initProducer,
  listOffset,
  named,
  offsetsOf,
  produce,
  produceRequest,
  record,
  T0,
} from "./steps";

/** The newest version of each API in which a client still enrols partitions itself. */
const LAST_OF_FIRST_PROTOCOL = new Map([
  [Produce, 11],
  [EndTxn, 4],
  [TxnOffsetCommit, 4],
]);

/** A transactional producer. Protocol 2 is KIP-890's: partitions enrol themselves and each end raises the epoch. */
export async function transactor(session, suffix, protocol, fields = {}) {
  const transactionalId = session.name(suffix);
  // Kafka has the client ask again while it aborts what the id's last holder left open.
  const request = { transactionalId, transactionTimeoutMs: 600_000, ...fields };
  const identity = await session.until(InitProducerId, request, ({ errorCode }) => errorCode === 0);
  session.note(`the identity of ${transactionalId}`, identity);
  const { producerId, producerEpoch } = identity;
  const self = { transactionalId, producerId, producerEpoch };
  const sequences = new Map();
  const send = (api, request, version = session.versionOf(api)) => {
    const newest = protocol === 1 ? LAST_OF_FIRST_PROTOCOL.get(api) : undefined;
    return session.send(api, request, {
      version: Math.min(version, newest ?? api.versions.max),
    });
  };
  const producer = {
    self,
    enrol(topics, more = {}) {
      const { transactionalId, producerId, producerEpoch } = { ...self, ...more };
      const request = {
        v3AndBelowTransactionalId: transactionalId,
        v3AndBelowProducerId: producerId,
        v3AndBelowProducerEpoch: producerEpoch,
        v3AndBelowTopics: topics.map((topic) => ({ partitions: [0], ...topic })),
      };
      return session.send(AddPartitionsToTxn, request, {
        version: Math.min(session.versionOf(AddPartitionsToTxn), 3),
      });
    },
    async append(topic, value, { key = value, version, ...more } = {}) {
      const baseSequence = sequences.get(topic) ?? 0;
      const records = buildBatch([record(key, value)], {
        ...self,
        baseSequence,
        transactional: true,
        ...more,
      });
      const answer = await send(
        Produce,
        produceRequest(topic, records, { transactionalId, ...more }),
        version,
      );
      if (answer.responses[0].partitionResponses[0].errorCode === 0) sequences.set(topic, baseSequence + 1);
    },
    async write(topic, value, more = {}) {
      if (protocol === 1) await producer.enrol([topic]);
      await producer.append(topic, value, more);
    },
    enrolGroup: (groupId, more) => send(AddOffsetsToTxn, { ...self, groupId, ...more }),
    commitOffset: (groupId, topic, offset, more) =>
      send(TxnOffsetCommit, { ...self, groupId, topics: offsetsOf(topic, offset), ...more }),
    async end(committed, more) {
      const answer = await send(EndTxn, { ...self, committed, ...more });
      if (answer.errorCode !== 0 || answer.producerEpoch < 0 || more) return;
      self.producerEpoch = answer.producerEpoch;
      sequences.clear();
    },
    describe: () => session.send(DescribeTransactions, { transactionalIds: [transactionalId] }),
  };
  return producer;
}

export async function readBothWays(session, topic, offset = 0) {
  for (const isolationLevel of [0, 1]) {
    await fetchFrom(session, topic, offset, { isolationLevel });
    await listOffset(session, topic, OffsetTimestamp.Latest, { isolationLevel });
  }
}

const describeProducers = (session, topic) =>
  session.send(DescribeProducers, { topics: [{ ...topic, partitionIndexes: [0] }] });

const inProtocol = (protocol) => [
  scenario(`transactions v${protocol}: abort, commit, abort`, {}, async (session) => {
    const topic = await createTopic(session, "topic");
    const [producer, bystander] = [
      await transactor(session, "a", protocol),
      await transactor(session, "b", protocol),
    ];
    await producer.describe();
    await producer.write(topic, "open at offset 0");
    await readBothWays(session, topic);
    await listOffset(session, topic, T0, { isolationLevel: 1 });
    await producer.describe();
    await describeProducers(session, topic);
    await bystander.write(topic, "starts first, ends last");
    await producer.end(false);
    for (const commits of [true, false]) {
      await producer.write(topic, `commits: ${commits}`);
      await producer.end(commits);
    }
    await readBothWays(session, topic);
    await bystander.end(false);
    for (const offset of [0, 3, 7, 8]) await readBothWays(session, topic, offset);
    await producer.describe();
    await describeProducers(session, topic);
  }),

  scenario(`transactions v${protocol}: retries and late writes`, {}, async (session) => {
    const topic = await createTopic(session, "topic");
    const producer = await transactor(session, "a", protocol);
    for (const commits of [true, false]) await producer.end(commits);
    await producer.append(topic, "not enrolled");
    for (const commits of [true, false]) {
      await producer.write(topic, "written");
      const { producerEpoch } = producer.self;
      await producer.end(commits);
      await producer.end(commits, { producerEpoch });
      await producer.end(!commits, { producerEpoch });
      await producer.append(topic, "late", {
        producerEpoch,
        baseSequence: protocol === 1 ? Number(!commits) + 1 : 2,
      });
    }
    if (protocol === 1) await producer.append(topic, "late, from an older client", { version: 10 });
    await producer.write(topic, "open");
    await produce(
      session,
      topic,
      batch(["outside"], { ...producer.self, baseSequence: protocol === 1 ? 3 : 1 }),
    );
    await producer.append(topic, "no transactional id", { transactionalId: null });
    await producer.write(await createTopic(session, "fresh"), "midstream", { baseSequence: 7 });
    for (const wrong of [
      { producerId: 999_999n },
      { producerEpoch: 99 },
      { transactionalId: session.name("unknown") },
      { transactionalId: "" },
    ])
      await producer.end(true, wrong);
    await producer.end(true);
    await readBothWays(session, topic);

    await producer.write(topic, "open again");
    await producer.append(topic, "under another id", { transactionalId: session.name("borrowed") });
  }),

  scenario(`transactions v${protocol}: fencing and time-outs`, {}, async (session) => {
    const topic = await createTopic(session, "topic");
    const zombie = await transactor(session, "a", protocol);
    await zombie.write(topic, "left open");
    const successor = await transactor(session, "a", protocol);
    await zombie.write(topic, "fenced");
    await zombie.enrolGroup(session.name("group"));
    await zombie.commitOffset(session.name("group"), topic, 1);
    await zombie.end(true);
    await initProducer(session, zombie.self.transactionalId, zombie.self);
    await successor.write(topic, "kept");
    await successor.end(true);

    const slow = await transactor(session, "slow", protocol, { transactionTimeoutMs: 2_000 });
    await slow.write(topic, "timed out");
    const transactionalIds = [slow.self.transactionalId];
    await session.until(
      DescribeTransactions,
      { transactionalIds },
      (answer) => answer.transactionStates[0].transactionState === "CompleteAbort",
    );
    await slow.describe();
    await slow.end(true);
    await initProducer(session, slow.self.transactionalId, slow.self);
    await readBothWays(session, topic);
  }),

  scenario(`transactions v${protocol}: offsets`, {}, async (session) => {
    const topic = await createTopic(session, "topic");
    const groupId = session.name("group");
    const producer = await transactor(session, "a", protocol);
    await producer.commitOffset(groupId, topic, 1);
    for (const [offset, commits] of [
      [2, true],
      [3, false],
    ]) {
      if (protocol === 1) await producer.enrolGroup(groupId);
      await producer.commitOffset(groupId, topic, offset);
      for (const requireStable of [false, true]) await committed(session, groupId, topic, { requireStable });
      await committed(session, groupId, null, { requireStable: true });
      await producer.end(commits);
      await committed(session, groupId, topic, { requireStable: true });
    }

    const member = classicMember(session, groupId);
    await member.enterAlone();
    await producer.enrolGroup(groupId);
    const identity = { memberId: member.self.memberId, generationIdOrMemberEpoch: member.self.generationId };
    for (const wrong of [
      { generationIdOrMemberEpoch: 9 },
      { memberId: "stranger" },
      { memberId: "", generationIdOrMemberEpoch: -1 },
      {},
    ]) {
      await producer.commitOffset(groupId, topic, 4, { ...identity, ...wrong });
    }
    await member.commit(topic, 5);
    await producer.end(true);
    await committed(session, groupId, topic);
  }),
];

export const transactions = [
  ...inProtocol(1),
  ...inProtocol(2),

  scenario(
    "transactions in every version",
    { sweep: [InitProducerId, AddOffsetsToTxn, TxnOffsetCommit, EndTxn] },
    async (session) => {
      const topic = await createTopic(session, "topic");
      const groupId = session.name("group");
      for (const transactionTimeoutMs of [0, 900_001])
        await initProducer(session, session.name("a"), { transactionTimeoutMs });
      await initProducer(session, "");
      await initProducer(session, session.name("a"), { producerId: 5n });
      const fenced = await transactor(session, "a", 2);
      const producer = await transactor(session, "a", 2);
      await initProducer(session, session.name("b"), { producerId: 999_999n, producerEpoch: 0 });
      for (const each of [fenced, producer]) {
        await each.enrolGroup(groupId);
        await each.commitOffset(groupId, topic, 0, {
          topics: [...offsetsOf(topic, 3), ...offsetsOf(named(session.name("missing")), 3)],
        });
        await each.end(true);
      }
      await producer.enrolGroup(groupId, { producerId: 999_999n });
      await committed(session, groupId, topic);
      for (let retry = 0; retry < 2; retry++) await initProducer(session, session.name("a"), producer.self);
    },
  ),

  scenario("enrolling partitions", { sweep: [AddPartitionsToTxn] }, async (session) => {
    const topic = await createTopic(session, "topic", 2);
    const producer = await transactor(session, "a", 1);
    await producer.enrol([topic, named(session.name("missing"))]);
    await producer.enrol([{ ...topic, partitions: [0, 7] }]);
    await producer.describe();
    for (const wrong of [
      { producerEpoch: 9 },
      { producerId: 999_999n },
      { transactionalId: session.name("unknown") },
      { transactionalId: "" },
      {},
      {},
    ])
      await producer.enrol([topic], wrong);
    if (session.versionOf(AddPartitionsToTxn) >= 4) {
      for (const verifyOnly of [true, false, true]) {
        await session.send(AddPartitionsToTxn, {
          transactions: [{ ...producer.self, verifyOnly, topics: [{ ...topic, partitions: [0, 1] }] }],
        });
      }
    }
    await producer.describe();
    await producer.end(false);
  }),

  scenario(
    "listing transactions and aborting a hung one",
    { sweep: [ListTransactions, DescribeTransactions, WriteTxnMarkers] },
    async (session) => {
      const topic = await createTopic(session, "topic");
      const hung = await transactor(session, "hung", 1);
      await transactor(session, "idle", 1);
      await hung.write(topic, "stuck");
      const view = (answer) => ({
        ...answer,
        transactionStates: answer.transactionStates.filter((state) => session.owns(state.transactionalId)),
      });
      const filters = [
        {},
        { stateFilters: ["Ongoing", "Nonsense"] },
        { stateFilters: ["Nonsense"] },
        { producerIdFilters: [hung.self.producerId] },
        { durationFilter: 3_600_000n },
        { transactionalIdPattern: ".*idle" },
        { transactionalIdPattern: "idle" },
        { transactionalIdPattern: "(" },
      ];
      for (const filter of filters)
        await session.send(
          ListTransactions,
          { stateFilters: [], producerIdFilters: [], ...filter },
          { view },
        );
      await session.send(DescribeTransactions, {
        transactionalIds: [session.name("hung"), session.name("unknown"), ""],
      });

      const topics = [{ ...topic, partitionIndexes: [0, 5] }];
      await session.send(WriteTxnMarkers, {
        markers: [{ ...hung.self, transactionResult: false, topics, coordinatorEpoch: 0 }],
      });
      await readBothWays(session, topic);
      await hung.end(false);
    },
  ),
];
