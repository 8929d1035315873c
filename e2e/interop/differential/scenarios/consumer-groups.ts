import {
  ConsumerGroupDescribe,
  ConsumerGroupHeartbeat,
  CreatePartitions,
  DeleteGroups,
  DeleteTopics,
  OffsetDelete,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { classicMember, describeGroup, listGroups } from "./classic-groups";
import { commit, committed, createTopic } from "./steps";

/** A KIP-848 member. The range assignor orders members by id, so its result is the same on both sides. */
export function consumerMember(session, groupId, memberId, fields = {}) {
  const self = { groupId, memberId, memberEpoch: 0 };
  const joining = {
    memberEpoch: 0,
    rebalanceTimeoutMs: 600_000,
    serverAssignor: "range",
    topicPartitions: [],
    ...fields,
  };
  let assigned = [];
  function take(answer) {
    if (answer?.errorCode === 0) self.memberEpoch = answer.memberEpoch;
    assigned = answer?.assignment?.topicPartitions ?? assigned;
    return answer;
  }
  const beat = async (more) =>
    take(await session.send(ConsumerGroupHeartbeat, { ...self, instanceId: fields.instanceId, ...more }));
  return {
    self,
    beat,
    join: (more) => beat({ ...joining, ...more }),
    acknowledge: () => beat({ topicPartitions: assigned }),
    commit: (topic, more) =>
      commit(session, groupId, topic, 1, { memberId, generationIdOrMemberEpoch: self.memberEpoch, ...more }),
    /** For assignments that Kafka works out in the background, over a number of epochs that varies. */
    async converge(partitionCount, more = {}) {
      const request = { ...self, ...(self.memberEpoch === 0 && joining), ...more };
      const count = () => assigned.flatMap(({ partitions }) => partitions).length;
      const step = (answer) => {
        Object.assign(request, { memberEpoch: take(answer).memberEpoch, topicPartitions: assigned });
        return count() === partitionCount;
      };
      await session.until(ConsumerGroupHeartbeat, request, step);
      session.note(`the assignment of ${memberId}`, assigned);
    },
  };
}

export const describeConsumerGroups = (session, ...groupIds) =>
  session.send(ConsumerGroupDescribe, { groupIds, includeAuthorizedOperations: true });

export const consumerGroups = [
  scenario(
    "a KIP-848 group's life",
    { sweep: [ConsumerGroupHeartbeat, ConsumerGroupDescribe] },
    async (session) => {
      const groupId = session.name("group");
      const topic = await createTopic(session, "topic", 4);
      const [first, second] = ["a", "b"].map((id) =>
        consumerMember(session, groupId, id, { subscribedTopicNames: [topic.name], rackId: "rack" }),
      );
      await first.join();
      await first.acknowledge();
      await describeConsumerGroups(session, groupId, session.name("missing"), "");
      await first.commit(topic);

      await second.join();
      await describeConsumerGroups(session, groupId);
      await listGroups(session);
      await first.beat();
      await second.beat();
      await first.acknowledge();
      await second.beat();
      await second.acknowledge();
      await describeConsumerGroups(session, groupId);
      await describeGroup(session, groupId);

      const { memberEpoch } = first.self;
      for (const wrong of [
        { generationIdOrMemberEpoch: memberEpoch - 1 },
        { generationIdOrMemberEpoch: 0 },
        { generationIdOrMemberEpoch: 99 },
        { memberId: "stranger" },
        { memberId: "", generationIdOrMemberEpoch: -1 },
      ])
        await first.commit(topic, wrong);
      for (const asker of [
        {},
        first.self,
        { ...first.self, memberEpoch: 99 },
        { memberId: "stranger", memberEpoch },
      ])
        await committed(session, groupId, topic, asker);
      await session.send(DeleteGroups, { groupsNames: [groupId] });
      await session.send(OffsetDelete, {
        groupId,
        topics: [{ ...topic, partitions: [{ partitionIndex: 0 }] }],
      });

      await first.beat({ memberEpoch: memberEpoch - 1, topicPartitions: [{ ...topic, partitions: [0] }] });
      await first.beat({
        memberEpoch: memberEpoch - 1,
        topicPartitions: [{ ...topic, partitions: [0, 1, 2, 3] }],
      });
      await first.beat({ memberEpoch: 99 });
      await first.join();
      await first.beat({ memberEpoch: -1 });
      await second.beat();
      await second.beat({ memberEpoch: -1 });
      await describeConsumerGroups(session, groupId);
      await listGroups(session, { typesFilter: ["consumer"] });
      await session.send(DeleteGroups, { groupsNames: [groupId] });
    },
  ),

  scenario("wrong KIP-848 heartbeats", { sweep: [ConsumerGroupHeartbeat] }, async (session) => {
    const topic = await createTopic(session, "topic");
    const wrongs = [
      { groupId: "" },
      { memberId: "" },
      { memberEpoch: 5 },
      { memberEpoch: -1 },
      { memberEpoch: -2 },
      { memberEpoch: -3 },
      { rebalanceTimeoutMs: -1 },
      { topicPartitions: null },
      { topicPartitions: [{ ...topic, partitions: [0] }] },
      { subscribedTopicNames: null },
      { subscribedTopicNames: [] },
      { subscribedTopicNames: [session.name("missing")] },
      { subscribedTopicNames: null, subscribedTopicRegex: "(" },
      { subscribedTopicNames: null, subscribedTopicRegex: "(?=lookahead)" },
      { serverAssignor: "unheard-of" },
      { instanceId: "" },
      { rackId: "" },
    ];
    for (const [index, wrong] of wrongs.entries()) {
      await consumerMember(session, session.name(`${index}`), "a", {
        subscribedTopicNames: [topic.name],
      }).join(wrong);
    }
  }),

  scenario("static KIP-848 members", {}, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic", 2);
    const [old, restarted] = ["a", "b"].map((id) =>
      consumerMember(session, groupId, id, { subscribedTopicNames: [topic.name], instanceId: "instance" }),
    );
    await old.join();
    await old.acknowledge();
    await restarted.join();
    await old.beat({ memberId: "stranger" });
    await old.beat({ instanceId: "unheard-of" });
    await old.beat({ memberEpoch: -2 });
    await describeConsumerGroups(session, groupId);
    await restarted.join();
    await old.beat({ memberEpoch: restarted.self.memberEpoch });
    await describeConsumerGroups(session, groupId);
  }),

  scenario("KIP-848 assignments follow the topics", {}, async (session) => {
    const topic = await createTopic(session, "match-1", 2);
    await createTopic(session, "no-match-1");
    const byPattern = consumerMember(session, session.name("pattern"), "a", {
      subscribedTopicRegex: session.name("match-\\d"),
      serverAssignor: "uniform",
    });
    const byName = consumerMember(session, session.name("name"), "a", {
      subscribedTopicNames: [topic.name, session.name("later")],
    });
    await byPattern.converge(2);
    await byName.converge(2);

    await session.send(CreatePartitions, {
      topics: [{ ...topic, count: 3 }],
      timeoutMs: 30_000,
      validateOnly: false,
    });
    await byPattern.converge(3);
    await createTopic(session, "later");
    await byName.converge(4);
    await session.send(DeleteTopics, { topics: [{ name: topic.name }], timeoutMs: 30_000 });
    await byName.converge(1);
    await byName.converge(0, { subscribedTopicNames: [] });
  }),

  scenario("an empty group changes its protocol", {}, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic");
    await commit(session, groupId, topic, 7);
    await describeConsumerGroups(session, groupId);
    const modern = consumerMember(session, groupId, "a", { subscribedTopicNames: [topic.name] });
    await modern.join();
    await listGroups(session);
    await modern.beat({ memberEpoch: -1 });
    await classicMember(session, groupId).enterAlone();
    await listGroups(session);
    await committed(session, groupId, topic);

    await classicMember(session, session.name("connect"), { protocolType: "connect" }).enterAlone();
    await modern.join({ groupId: session.name("connect") });
  }),
];
