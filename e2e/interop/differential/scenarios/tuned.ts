import { AclOperation, AclResourceType, ConfigOperation, ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import {
  ConsumerGroupDescribe,
  DeleteTopics,
  DescribeConfigs,
  DescribeTopicPartitions,
  DescribeTransactions,
  OffsetCommit,
  OffsetFetch,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { acl, grant, revokeAll } from "./acls";
import { classicMember } from "./classic-groups";
import { consumerMember } from "./consumer-groups";
import {
  alter,
  batch,
  commit,
  committed,
  createTopic,
  describeTopics,
  fetchFrom,
  initProducer,
  offsetsOf,
  produce,
  topicResource,
} from "./steps";
import { transactor } from "./transactions";

const setup = "tuned";

/** Both brokers delete a group without members or offsets at their next sweep, and those are frequent here. */
const keepFromSweep = (session, groupId, topic) =>
  commit(session, groupId, topic, 0, { topics: offsetsOf(topic, 0, { committedMetadata: "" }) });

export const tuned = [
  scenario("broker settings for topics", { setup, sweep: [DeleteTopics] }, async (session) => {
    const topic = await createTopic(session, "topic", -1);
    await describeTopics(session, [topic.name, session.name("missing")], { allowAutoTopicCreation: true });
    await session.send(DescribeTopicPartitions, { topics: [topic] });
    const resources = [{ ...topicResource(topic), configurationKeys: ["retention.ms", "compression.type"] }];
    await session.send(DescribeConfigs, { resources, includeSynonyms: true });
    await session.send(DeleteTopics, {
      topics: [{ name: topic.name }],
      topicNames: [topic.name],
      timeoutMs: 30_000,
    });
  }),

  scenario("broker settings for records", { setup }, async (session) => {
    const topic = await createTopic(session, "topic", 1, { "compression.type": "producer" });
    for (const bytes of [800, 800, 100_000]) await produce(session, topic, batch(["x".repeat(bytes)]));
    await fetchFrom(session, topic, 0, { sessionEpoch: 0 });
    const squeezed = await createTopic(session, "squeezed");
    await produce(session, squeezed, batch(["plain"]));
    await fetchFrom(session, squeezed);
  }),

  scenario("broker settings for groups", { setup }, async (session) => {
    const topic = await createTopic(session, "topic");
    await keepFromSweep(session, session.name("classic"), topic);
    await classicMember(session, session.name("classic")).enterAlone();
    await classicMember(session, session.name("classic")).join();
    const modern = (memberId, serverAssignor) =>
      consumerMember(session, session.name("modern"), memberId, {
        subscribedTopicNames: [topic.name],
        serverAssignor,
      }).join();
    await modern("a", "uniform");
    await modern("a", null);
    await modern("b", null);
    for (const committedMetadata of ["four", "five!"]) {
      await commit(session, session.name("plain"), topic, 0, {
        topics: offsetsOf(topic, 1, { committedMetadata }),
      });
    }
  }),

  scenario("a group's own settings", { setup }, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic");
    const resource = { resourceType: ConfigResourceType.Group, resourceName: groupId };
    const [heartbeatKey, sessionKey] = ["consumer.heartbeat.interval.ms", "consumer.session.timeout.ms"];
    const set = (...pairs) =>
      alter(
        session,
        resource,
        pairs.map((pair) => [ConfigOperation.Set, ...pair]),
      );
    for (const wrong of [
      [heartbeatKey, "1"],
      [sessionKey, "9999999"],
      [sessionKey, "soon"],
      [sessionKey, "200"],
      ["no.such", "1"],
    ])
      await set(wrong);
    await set([heartbeatKey, "50"], [sessionKey, "200"]);
    await session.send(DescribeConfigs, {
      resources: [{ ...resource, configurationKeys: [heartbeatKey, sessionKey] }],
    });

    await keepFromSweep(session, groupId, topic);
    const member = consumerMember(session, groupId, "a", { subscribedTopicNames: [topic.name] });
    await member.join();
    await session.until(
      ConsumerGroupDescribe,
      { groupIds: [groupId] },
      ({ groups }) => groups[0].groupState === "Empty",
    );
    await member.beat();
  }),

  scenario("offsets and transactional ids expire", { setup }, async (session) => {
    const topic = await createTopic(session, "topic");
    const groupId = session.name("group");
    await session.send(
      OffsetCommit,
      { groupId, memberId: "", retentionTimeMs: 1n, topics: offsetsOf(topic, 1) },
      { version: 4 },
    );
    await session.until(
      OffsetFetch,
      { groups: [{ groupId, topics: null }] },
      ({ groups }) => groups[0].topics.length === 0,
    );
    await committed(session, groupId, topic);

    await initProducer(session, session.name("patient"), { transactionTimeoutMs: 700_001 });
    const producer = await transactor(session, "idle", 2);
    const isForgotten = ({ transactionStates }) =>
      transactionStates[0].errorCode === ErrorCode.TransactionalIdNotFound;
    await session.until(
      DescribeTransactions,
      { transactionalIds: [producer.self.transactionalId] },
      isForgotten,
    );
    await producer.enrol([topic]);
    await producer.end(false);
  }),

  scenario("a resource without ACLs is open to everyone", { setup }, async (session) => {
    const topics = [await createTopic(session, "guarded"), await createTopic(session, "open")];
    await grant(session, [acl(AclResourceType.Topic, topics[0].name, AclOperation.Read)]);
    for (const topic of topics) await produce(session, topic, batch(["hello"]));
    await revokeAll(session);
  }),
];
