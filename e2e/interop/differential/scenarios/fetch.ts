import { OffsetTimestamp } from "@/lib/wire/enums";
import { DeleteRecords, Fetch, ListOffsets, OffsetForLeaderEpoch } from "@/lib/wire/messages";
import { buildBatch, Codec } from "@/lib/wire/records";
import { scenario } from "../harness/scenario";
import {
  batch,
  createTopic,
  fetchFrom,
  fetchRequest,
  listOffset,
  named,
  offsetRequest,
  position,
  produce,
  record,
  T0,
} from "./steps";

const A_LONG_WAIT = { maxWaitMs: 600_000, minBytes: 1 };

export const deleteBefore = (session, topic, offset, partitionIndex = 0) =>
  session.send(DeleteRecords, {
    topics: [{ ...topic, partitions: [{ partitionIndex, offset: BigInt(offset) }] }],
    timeoutMs: 30_000,
  });

export const fetching = [
  scenario("fetching", { sweep: [Fetch] }, async (session) => {
    const topic = await createTopic(session, "read", 3);
    const fetch = (partitions, fields) => session.send(Fetch, fetchRequest(topic, partitions, fields));
    for (const isolationLevel of [0, 1]) await fetchFrom(session, topic, 0, { isolationLevel });
    for (const values of [["a", "b", "c"], ["d"]]) await produce(session, topic, batch(values));
    await produce(session, topic, batch(["x".repeat(500_000)]), { partition: 1 });
    for (const offset of [0, 1, 3, 4]) await fetchFrom(session, topic, offset);

    // Errors come at once, however long the client would wait.
    for (const offset of [5, -1]) await fetchFrom(session, topic, offset, A_LONG_WAIT);
    await fetch([position(0, { partition: 9 })], A_LONG_WAIT);
    await fetch([position(4), position(1, { partition: 2 })], A_LONG_WAIT);
    await fetchFrom(session, named(session.name("missing")), 0, A_LONG_WAIT);

    await fetch([position(3), position(0, { partition: 9 })]);
    for (const currentLeaderEpoch of [0, 1]) await fetch([position(3, { currentLeaderEpoch })]);

    const inOrder = (fields) => [2, 1, 0].map((partition) => position(0, { partition, ...fields }));
    await fetch(inOrder({ partitionMaxBytes: 1 }));
    await fetch(inOrder(), { maxBytes: 1 });
    await fetch([position(0, { partitionMaxBytes: 100 })]);
    await session.send(Fetch, { maxWaitMs: 0, minBytes: 0, topics: [] });

    const zstd = await createTopic(session, "zstd", 1, { "compression.type": "zstd" });
    await produce(session, zstd, batch(["squeezed"]));
    await fetchFrom(session, zstd);
  }),

  scenario("waiting for records", {}, async (session) => {
    const topic = await createTopic(session, "awaited");
    const startedMs = performance.now();
    await fetchFrom(session, topic, 0, { maxWaitMs: 500, minBytes: 1 });
    session.note("an idle fetch takes its whole wait", performance.now() - startedMs >= 490);

    const waiting = fetchFrom(session.another(), topic, 0, { ...A_LONG_WAIT, minBytes: 1_000 });
    await produce(session, topic, batch(["not enough"]));
    await produce(session, topic, batch(["x".repeat(1_000)]));
    await waiting;

    const pipelined = [
      fetchFrom(session, topic, 2, { maxWaitMs: 100, minBytes: 1 }),
      listOffset(session, topic),
    ];
    await Promise.all(pipelined);
  }),

  scenario("fetch sessions", {}, async (session) => {
    for (const version of [7, 12, 13, Fetch.versions.max]) {
      const topic = await createTopic(session, `v${version}`, 3);
      const fetch = (sessionId, sessionEpoch, partitions = [], fields = {}) => {
        const topics = partitions.length > 0 ? [{ ...topic, partitions }] : [];
        return session.send(
          Fetch,
          { maxWaitMs: 0, minBytes: 0, sessionId, sessionEpoch, topics, ...fields },
          { version },
        );
      };
      const { sessionId } = await fetch(0, 0, [position(0), position(0, { partition: 1 })]);
      await fetch(sessionId, 1);
      await produce(session, topic, batch(["news"]), { partition: 1 });
      await fetch(sessionId, 2);
      await fetch(sessionId, 3);
      await fetch(sessionId, 4, [position(1, { partition: 1 }), position(0, { partition: 2 })]);
      await fetch(sessionId, 4);
      await fetch(sessionId, 9);
      await produce(session, topic, batch(["unheard"]));
      await fetch(sessionId, 5, [], { forgottenTopicsData: [{ ...topic, partitions: [0] }] });
      await fetch(sessionId, 6, [position(7, { partition: 2 })]);
      await fetch(sessionId, 7);
      await fetch(sessionId, -1);
      await fetch(sessionId, 8);
      await fetch(12_345, 1);
    }
  }),

  scenario("offsets by position and time", { sweep: [ListOffsets] }, async (session) => {
    const topic = await createTopic(session, "timed");
    const positions = Object.values(OffsetTimestamp);
    for (const timestamp of [...positions, T0]) await listOffset(session, topic, timestamp);
    const stamped = (seconds, codec) =>
      buildBatch(
        seconds.map((second) => record("k", "v", second)),
        { codec },
      );
    await produce(session, topic, stamped([1, 5, 3], Codec.none));
    await produce(session, topic, stamped([7, 9, 9, 8], Codec.lz4));
    await produce(session, topic, stamped([2], Codec.none));
    const times = [0, 1, 2, 5, 6, 8, 9, 10].map((second) => T0 + 1_000 * second);
    for (const timestamp of [...positions, ...times, 0, -99]) await listOffset(session, topic, timestamp);

    await listOffset(session, topic, -1, { partitionIndex: 4 });
    await listOffset(session, topic, -1, { currentLeaderEpoch: 3 });
    await listOffset(session, named(session.name("missing")));
    const twice = offsetRequest(topic, -1);
    twice.topics[0].partitions.push({ partitionIndex: 0, timestamp: -2n });
    await session.send(ListOffsets, twice);
  }),

  scenario("deleting records", { sweep: [DeleteRecords] }, async (session) => {
    const topic = await createTopic(session, "trimmed");
    for (const values of [
      ["a", "b", "c"],
      ["d", "e"],
    ])
      await produce(session, topic, batch(values));
    for (const offset of [2, 1, 6, -2]) await deleteBefore(session, topic, offset);
    for (const offset of [1, 2]) await fetchFrom(session, topic, offset);
    for (const timestamp of [OffsetTimestamp.Earliest, T0]) await listOffset(session, topic, timestamp);
    await deleteBefore(session, topic, -1);
    await fetchFrom(session, topic, 5);
    await produce(session, topic, batch(["f"]));

    await deleteBefore(session, topic, 0, 3);
    await deleteBefore(session, named(session.name("missing")), 0);
    await deleteBefore(
      session,
      await createTopic(session, "compacted", 1, { "cleanup.policy": "compact" }),
      0,
    );
  }),

  scenario("the ends of leader epochs", { sweep: [OffsetForLeaderEpoch] }, async (session) => {
    const topic = await createTopic(session, "epochs");
    const ask = (target, fields) =>
      session.send(OffsetForLeaderEpoch, {
        replicaId: -1,
        topics: [{ ...target, partitions: [{ partition: 0, leaderEpoch: 0, ...fields }] }],
      });
    await ask(topic);
    await produce(session, topic, batch(["a", "b"]));
    for (const fields of [
      {},
      { leaderEpoch: 1 },
      { leaderEpoch: -1 },
      { currentLeaderEpoch: 1 },
      { partition: 5 },
    ])
      await ask(topic, fields);
    await ask(named(session.name("missing")));
  }),
];
