import { OffsetTimestamp } from "@/lib/wire/enums";
import { DescribeProducers, InitProducerId, ListOffsets, Metadata, Produce } from "@/lib/wire/messages";
import {
  BATCH_HEADER_BYTES,
  BatchField,
  buildBatch,
  buildMarker,
  Codec,
  sealBatch,
} from "@/lib/wire/records";
import { scenario } from "../harness/scenario";
import {
  batch,
  createTopic,
  fetchFrom,
  initProducer,
  listOffset,
  named,
  offsetRequest,
  produce,
  produceRequest,
  record,
  T0,
} from "./steps";

/** A batch with a right checksum over wrong contents. */
function tampered(change, codec = Codec.none) {
  const bytes = batch(["one", "two"], { codec });
  const changed = change(bytes);
  return sealBatch(Buffer.isBuffer(changed) ? changed : bytes);
}

const SECOND_OFFSET_DELTA_AT = BATCH_HEADER_BYTES + 16;

const WRONG_BATCHES = {
  "a flipped bit": () => batch(["one"]).fill(7, BATCH_HEADER_BYTES + 6, BATCH_HEADER_BYTES + 7),
  "no bytes": () => Buffer.alloc(0),
  "half a header": () => batch(["one"]).subarray(0, 30),
  "a cut batch": () => batch(["one"]).subarray(0, -2),
  "two batches": () => Buffer.concat([batch(["one"]), batch(["two"])]),
  "no records": () => buildBatch([]),
  "a marker": () =>
    buildMarker({ producerId: 1n, producerEpoch: 0, committed: true, coordinatorEpoch: 0 }, T0),
  "an old format": () => tampered((bytes) => bytes.writeInt8(1, BatchField.Magic)),
  "a future format": () => tampered((bytes) => bytes.writeInt8(3, BatchField.Magic)),
  "a base offset": () => tampered((bytes) => bytes.writeBigInt64BE(5n, BatchField.BaseOffset)),
  "a wrong last offset": () => tampered((bytes) => bytes.writeInt32BE(7, BatchField.LastOffsetDelta)),
  "a wrong count": () => tampered((bytes) => bytes.writeInt32BE(3, BatchField.RecordCount)),
  "a gap in the offsets": () => tampered((bytes) => bytes.writeInt8(10, SECOND_OFFSET_DELTA_AT)),
  "a record longer than the batch": () => tampered((bytes) => bytes.writeInt8(126, BATCH_HEADER_BYTES)),
  "bytes after the last record": () => tampered((bytes) => Buffer.concat([bytes, Buffer.from("tail")])),
  "an unknown codec": () => tampered((bytes) => bytes.writeInt16BE(6, BatchField.Attributes)),
  "gzip that is not gzip": () => tampered((bytes) => bytes.fill(1, BATCH_HEADER_BYTES), Codec.gzip),
  "a producer id without a sequence": () => batch(["one"], { producerId: 77n, producerEpoch: 0 }),
  "too many bytes": () => batch(["x".repeat(1_100_000)]),
};

export const producing = [
  scenario("producing", { sweep: [Produce] }, async (session) => {
    const topic = await createTopic(session, "written", 2);
    const headers = [
      { key: "trace", value: Buffer.from("1") },
      { key: "trace", value: null },
    ];
    await produce(session, topic, buildBatch([{ ...record(null, ""), headers }, record("key", null, -5)]), {
      acks: 1,
    });
    for (const codec of Object.values(Codec))
      await produce(session, topic, batch(["a".repeat(50), "b"], { codec }));
    await produce(session, topic, batch(["wrong acks"]), { acks: 2 });
    await produce(session, named(session.name("missing")), batch(["nowhere"]));
    const partitionData = [1, 2, -1].map((index) => ({ index, records: batch([`partition ${index}`]) }));
    await session.send(Produce, { acks: -1, timeoutMs: 30_000, topicData: [{ ...topic, partitionData }] });

    const unanswered = (target) =>
      session.connection.encode(
        Produce,
        session.versionOf(Produce),
        produceRequest(target, batch(["acks 0"]), { acks: 0 }),
      );
    session.connection.write(unanswered(topic));
    await produce(session, topic, batch(["after acks 0"]));
    await fetchFrom(session, topic);
    await session.sendBytes("acks 0 to a missing topic", unanswered(named(session.name("missing"))));
  }),

  scenario("producing wrong batches", {}, async (session) => {
    for (const [index, [fault, build]] of Object.entries(WRONG_BATCHES).entries()) {
      const topic = await createTopic(session, `${index}`);
      const { responses } = await session.connection.send(Produce, produceRequest(topic, build()));
      const { topics } = await session.connection.send(
        ListOffsets,
        offsetRequest(topic, OffsetTimestamp.Latest),
      );
      session.note(fault, { ...responses[0].partitionResponses[0], logEnd: topics[0].partitions[0].offset });
    }
    const offsets = await session.connection.send(Metadata, { topics: [{ name: "__consumer_offsets" }] });
    await produce(session, offsets.topics[0], batch(["into an internal topic"]));
  }),

  scenario("topic settings that bear on producing", {}, async (session) => {
    const mixed = (options) =>
      buildBatch([record("a", "1", 2), record(null, "2", 9), record("c", "3", 4)], options);
    const settings = [
      { "cleanup.policy": "compact" },
      { "message.timestamp.type": "LogAppendTime" },
      { "message.timestamp.before.max.ms": "60000" },
      { "max.message.bytes": "80" },
      { "min.insync.replicas": "2" },
      ...["uncompressed", "gzip", "snappy", "lz4", "zstd"].map((type) => ({ "compression.type": type })),
    ];
    for (const [index, configs] of settings.entries()) {
      const topic = await createTopic(session, `${index}`, 1, configs);
      for (const codec of [Codec.none, Codec.gzip]) await produce(session, topic, mixed({ codec }));
      await fetchFrom(session, topic);
    }

    const topic = await createTopic(session, "times");
    await produce(session, topic, buildBatch([record("next week", "", 7 * 86_400)]));
    await produce(session, topic, buildBatch([{ ...record("no time", ""), timestamp: -1 }]));
    await produce(
      session,
      topic,
      tampered((bytes) => bytes.writeBigInt64BE(5n, BatchField.MaxTimestamp)),
    );
    await fetchFrom(session, topic);
    await listOffset(session, topic, OffsetTimestamp.MaxTimestamp);
    const small = await createTopic(session, "small", 1, {
      "segment.bytes": "1048576",
      "max.message.bytes": "9000000",
    });
    await produce(session, small, batch(["x".repeat(1_100_000)]));
  }),

  scenario("idempotent producers", { sweep: [InitProducerId, DescribeProducers] }, async (session) => {
    const topic = await createTopic(session, "once");
    const { producerId } = await initProducer(session);
    const send = (baseSequence, producerEpoch = 0, values = ["a", "b"]) =>
      produce(session, topic, batch(values, { producerId, producerEpoch, baseSequence }));
    for (const sequence of [0, 2, 4, 6, 8, 10]) await send(sequence);
    // Only the last five batches are remembered.
    for (const sequence of [10, 2, 0, 13, 11]) await send(sequence);
    await send(10, 0, ["shorter"]);
    await send(12, 1);
    await send(0, 1);
    await send(12, 0);
    await initProducer(session, null, { producerId, producerEpoch: 1 });

    const forgotten = await initProducer(session);
    await produce(session, topic, batch(["midstream"], { ...forgotten, baseSequence: 7 }));
    const wrapping = await initProducer(session);
    for (const baseSequence of [2 ** 31 - 1, 1])
      await produce(session, topic, batch(["a", "b"], { ...wrapping, baseSequence }));
    await produce(
      session,
      await createTopic(session, "empty"),
      batch(["midstream"], { ...forgotten, baseSequence: 7 }),
    );
    await fetchFrom(session, topic, 10);
    const asked = [topic.name, session.name("missing"), "not valid"];
    await session.send(DescribeProducers, {
      topics: asked.map((name) => ({ name, partitionIndexes: [0, 3] })),
    });
  }),
];
