import { poll } from "@/e2e/support/poll";
import { ConfigOperation, OffsetTimestamp } from "@/lib/wire/enums";
import { DeleteGroups, DeleteTopics, Fetch, ListOffsets, Produce } from "@/lib/wire/messages";
import { buildBatch, isControl, readBatchHeader, readRecords, splitBatches } from "@/lib/wire/records";
import { scenario } from "../harness/scenario";
import { classicMember, describeGroup, listGroups } from "./classic-groups";
import { consumerMember } from "./consumer-groups";
import {
  alter,
  batch,
  commit,
  committed,
  createTopic,
  describeTopics,
  fetchFrom,
  fetchRequest,
  initProducer,
  listOffset,
  offsetRequest,
  position,
  produce,
  produceRequest,
  record,
  topicResource,
} from "./steps";
import { transactor } from "./transactions";

/** A fetch stops at the end of a segment, so a whole log takes several. */
async function readWholeLog(session, topic) {
  const batches = [];
  for (let offset = 0; ; ) {
    const { responses } = await session.connection.send(Fetch, fetchRequest(topic, [position(offset)]));
    const fetched = [...splitBatches(responses[0].partitions[0].records)];
    if (fetched.length === 0) return batches;
    batches.push(...fetched);
    offset = readBatchHeader(fetched.at(-1)).lastOffset + 1;
  }
}

const contents = (batches) =>
  batches.flatMap((bytes) =>
    readRecords(bytes).map(({ offset, key, value }) =>
      isControl(readBatchHeader(bytes)) ? `${offset} marker` : `${offset} ${key}=${value?.subarray(0, 20)}`,
    ),
  );

/** Two of these do not fit one segment of the smallest size. */
const filler = () => buildBatch([record("filler", "x".repeat(600_000))]);
const SMALL_SEGMENTS = { "segment.bytes": "1048576" };

export const logs = [
  scenario("compaction", {}, async (session) => {
    const topic = await createTopic(session, "compacted", 1, {
      ...SMALL_SEGMENTS,
      "min.cleanable.dirty.ratio": "0",
    });
    const idempotent = await initProducer(session);
    await produce(
      session,
      topic,
      buildBatch([record("a", "superseded"), record("b", "superseded")], { ...idempotent, baseSequence: 0 }),
    );
    await produce(
      session,
      topic,
      buildBatch([record("a", "superseded"), record("b", null), record("c", "kept")], { codec: 1 }),
    );
    const producer = await transactor(session, "a", 2);
    for (const [key, commits] of [
      ["c", false],
      ["a", true],
      ["a", false],
    ]) {
      await producer.write(topic, `commits: ${commits}`, { key });
      await producer.end(commits);
    }
    for (let count = 0; count < 2; count++) await produce(session, topic, filler());
    await alter(session, topicResource(topic), [[ConfigOperation.Set, "cleanup.policy", "compact"]]);

    const log = await poll(
      async () => contents(await readWholeLog(session, topic)),
      (lines) => !lines.join().includes("superseded"),
    );
    session.note("what is left", { inOrder: log });
    await listOffset(session, topic, OffsetTimestamp.Earliest);
    await produce(session, topic, batch(["the next sequence"], { ...idempotent, baseSequence: 2 }));
  }),

  scenario("tombstones and markers go once they have been kept long enough", {}, async (session) => {
    const settings = {
      "min.cleanable.dirty.ratio": "0",
      "delete.retention.ms": "0",
      "cleanup.policy": "compact",
    };
    const topic = await createTopic(session, "compacted", 1, { ...SMALL_SEGMENTS, ...settings });
    const producer = await transactor(session, "a", 2);
    await producer.write(topic, "aborted");
    await producer.end(false);
    await produce(
      session,
      topic,
      buildBatch([record("kept", "value"), record("gone", "value"), record("gone", null)]),
    );

    // Each cleaning needs something new to clean, and the two brokers need not take as many.
    const left = await poll(
      async () => {
        await session.connection.send(Produce, produceRequest(topic, filler()));
        return contents(await readWholeLog(session, topic)).filter((line) => !line.includes("filler"));
      },
      (lines) => lines.length <= 1,
      200,
    );
    session.note("what is left", left);
  }),

  scenario("retention by size and by age", {}, async (session) => {
    for (const [key, value, start] of [
      ["retention.bytes", "1000000", 2n],
      ["retention.ms", "60000", 4n],
    ]) {
      const topic = await createTopic(session, key, 1, SMALL_SEGMENTS);
      for (let count = 0; count < 4; count++) await produce(session, topic, filler());
      await alter(session, topicResource(topic), [[ConfigOperation.Set, key, value]]);
      await session.until(
        ListOffsets,
        offsetRequest(topic, OffsetTimestamp.Earliest),
        ({ topics }) => topics[0].partitions[0].offset >= start,
      );
      for (const offset of [0, start]) await fetchFrom(session, topic, offset);
    }
  }),

  scenario("a restart", {}, async (session) => {
    const [topic, doomed] = [await createTopic(session, "kept"), await createTopic(session, "doomed")];
    const idempotent = await initProducer(session);
    const send = (baseSequence) =>
      produce(session, topic, batch([`sequence ${baseSequence}`], { ...idempotent, baseSequence }));
    for (const sequence of [0, 1, 2, 3, 4]) await send(sequence);
    const open = await transactor(session, "open", 2);
    await open.write(topic, "across the restart");
    await open.commitOffset(session.name("pending"), topic, 3);
    const classic = classicMember(session, session.name("classic"));
    await classic.enterAlone();
    const modern = consumerMember(session, session.name("modern"), "a", {
      subscribedTopicNames: [topic.name],
    });
    await modern.join();
    for (const suffix of ["kept", "doomed"]) await commit(session, session.name(suffix), topic, 2);
    await session.send(DeleteGroups, { groupsNames: [session.name("doomed")] });
    await session.send(DeleteTopics, { topics: [{ name: doomed.name }], timeoutMs: 30_000 });

    await session.restartBroker();

    await describeTopics(session, [doomed.name]);
    await listGroups(session);
    await committed(session, session.name("kept"), topic);
    await describeGroup(session, classic.self.groupId);
    await classic.heartbeat();
    await modern.acknowledge();
    for (const sequence of [4, 6]) await send(sequence);
    await fetchFrom(session, topic, 4, { isolationLevel: 1 });
    await open.describe();
    await committed(session, session.name("pending"), topic, { requireStable: true });
    await open.end(true);
    await committed(session, session.name("pending"), topic, { requireStable: true });
    session.note("the whole log", { inOrder: contents(await readWholeLog(session, topic)) });
  }),
];
