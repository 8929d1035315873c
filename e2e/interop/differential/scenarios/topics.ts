import { ZERO_UUID } from "@/lib/wire/codec";
import {
  CreatePartitions,
  CreateTopics,
  DeleteTopics,
  DescribeTopicPartitions,
  Metadata,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import {
  batch,
  commit,
  committed,
  createTopic,
  describeTopics,
  fetchFrom,
  pairs,
  produce,
  topicSpec,
  UNKNOWN_ID,
} from "./steps";

const placed = (...assignments) => ({
  numPartitions: -1,
  replicationFactor: -1,
  assignments: assignments.map(([partitionIndex, ...brokerIds]) => ({ partitionIndex, brokerIds })),
});

const WRONG_TOPICS = {
  "no-partitions": { numPartitions: 0 },
  "negative-partitions": { numPartitions: -2 },
  "no-replicas": { replicationFactor: 0 },
  "too-many-replicas": { replicationFactor: 2 },
  "unknown-broker": placed([0, 5]),
  "same-broker-twice": placed([0, 0, 0]),
  "no-broker": placed([0]),
  "partition-gap": placed([0, 0], [2, 0]),
  "partition-twice": placed([0, 0], [0, 0]),
  "count-and-placement": { ...placed([0, 0]), numPartitions: 1 },
  "unknown-config": { configs: pairs({ "no.such": "1" }) },
  "wrong-config": { configs: pairs({ "retention.ms": "soon" }) },
  "null-config": { configs: pairs({ "retention.ms": null }) },
};

export const topics = [
  scenario("creating topics", { sweep: [CreateTopics] }, async (session) => {
    const create = (specs, validateOnly = false) =>
      session.send(CreateTopics, { topics: specs, validateOnly });
    const spec = (suffix, fields) => topicSpec(session.name(suffix), fields);
    const good = [
      spec("configured", {
        numPartitions: 3,
        configs: pairs({ "cleanup.policy": "compact", "retention.ms": " 05 " }),
      }),
      spec("defaults", { numPartitions: -1, replicationFactor: -1 }),
      spec("placed", placed([1, 0], [0, 0])),
    ];
    const names = good.map(({ name }) => name);
    await create(good.slice(0, 1), true);
    await describeTopics(session, names);
    await create(good);
    await describeTopics(session, names);
    await create(good);

    await create(Object.entries(WRONG_TOPICS).map(([suffix, fields]) => spec(suffix, fields)));
    await create(
      ["", ".", "..", "a b", "a/b", "订单", "x".repeat(250), "__cluster_metadata"].map((name) =>
        topicSpec(name),
      ),
    );
    await create([spec("twice"), spec("twice")]);
    await create([topicSpec(session.name("defaults").replace(".", "_"))]);
    await create([spec("huge", { numPartitions: 2_000_000_000 })]);
    await create([]);
  }),

  scenario("metadata", { sweep: [Metadata] }, async (session) => {
    const topic = await createTopic(session, "known", 2);
    const view = (answer) => ({ ...answer, topics: answer.topics.filter(({ name }) => session.owns(name)) });
    const version = session.versionOf(Metadata);
    await session.send(Metadata, { topics: null }, { view });
    await session.send(Metadata, { topics: [] }, { view });
    const operations = { includeTopicAuthorizedOperations: true, includeClusterAuthorizedOperations: true };
    await describeTopics(session, [topic.name, topic.name, "not valid"], operations);
    if (version >= 4) await describeTopics(session, [session.name("missing")], operations);
    if (version >= 10) {
      for (const topicId of [topic.topicId, UNKNOWN_ID])
        await session.send(Metadata, { topics: [{ topicId, name: null }] });
    }
    const internal = ({ topics }) =>
      topics.map(({ name, isInternal, errorCode }) => ({ name, isInternal, errorCode }));
    await session.send(
      Metadata,
      { topics: [{ name: "__consumer_offsets" }, { name: "__transaction_state" }] },
      { view: internal },
    );
  }),

  scenario("topics that are made by asking for them", {}, async (session) => {
    const asked = { topics: [{ name: session.name("asked") }], allowAutoTopicCreation: true };
    await session.until(Metadata, asked, ({ topics }) => topics[0].errorCode === 0);
    await describeTopics(session, [session.name("asked"), "not valid"], { allowAutoTopicCreation: true });
  }),

  scenario("describing partitions page by page", { sweep: [DescribeTopicPartitions] }, async (session) => {
    const made = [await createTopic(session, "b", 3), await createTopic(session, "a", 2)];
    const view = ({ topics, nextCursor }) => ({ inOrder: topics, nextCursor });
    const describe = (topics, fields) =>
      session.send(DescribeTopicPartitions, { topics, ...fields }, { view });
    for (const responsePartitionLimit of [2000, 3, 2]) {
      let cursor = null;
      do ({ nextCursor: cursor } = await describe(made, { responsePartitionLimit, cursor }));
      while (cursor);
    }
    await describe([{ name: session.name("missing") }, { name: "not valid" }, made[0]]);
    await describe(made, { cursor: { topicName: "unasked", partitionIndex: 0 } });
    await describe(made, { cursor: { topicName: made[0].name, partitionIndex: -1 } });
    await describe([], { responsePartitionLimit: 1, cursor: { topicName: made[1].name, partitionIndex: 0 } });
  }),

  scenario("adding partitions", { sweep: [CreatePartitions] }, async (session) => {
    const topic = await createTopic(session, "grown", 2);
    const grow = (topics, validateOnly = false) =>
      session.send(CreatePartitions, { topics, validateOnly, timeoutMs: 30_000 });
    const to = (count, ...placements) => ({
      ...topic,
      count,
      assignments: placements.length > 0 ? placements.map((brokerIds) => ({ brokerIds })) : null,
    });
    await grow([to(9)], true);
    await grow([to(3), { name: session.name("missing"), count: 2 }]);
    await grow([to(4, [0])]);
    for (const wrong of [to(4), to(1), to(-1), to(6, [0]), to(5, [7]), to(5, [0, 0]), to(5, [])])
      await grow([wrong]);
    await grow([to(5), to(6)]);
    await describeTopics(session, [topic.name]);
    await produce(session, topic, batch(["in the newest"]), { partition: 3 });
  }),

  scenario("deleting topics", { sweep: [DeleteTopics] }, async (session) => {
    const remove = (topics) =>
      session.send(DeleteTopics, { topics, topicNames: topics.map(({ name }) => name), timeoutMs: 30_000 });
    const topic = await createTopic(session, "doomed");
    const group = session.name("group");
    await produce(session, topic, batch(["old"]));
    await commit(session, group, topic, 1);
    await remove([{ name: topic.name }, { name: session.name("missing") }, { name: "not valid" }]);
    await describeTopics(session, [topic.name]);
    await produce(session, topic, batch(["late"]));
    await fetchFrom(session, topic);

    const reborn = await createTopic(session, "doomed");
    await fetchFrom(session, reborn);
    await fetchFrom(session, topic);
    await committed(session, group, reborn);
    await remove([{ name: topic.name }, { name: topic.name }]);
    if (session.versionOf(DeleteTopics) < 6) return;
    const other = await createTopic(session, "other");
    await remove([other]);
    await remove([{ name: null, topicId: ZERO_UUID }]);
    await remove([
      { name: null, topicId: other.topicId },
      { name: null, topicId: UNKNOWN_ID },
    ]);
  }),
];
