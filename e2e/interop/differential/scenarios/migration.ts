import { encodeVersioned } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment } from "@/lib/wire/consumer-protocol";
import { LeaveGroup } from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { classicMember, describeGroup, listGroups, protocol } from "./classic-groups";
import { consumerMember, describeConsumerGroups } from "./consumer-groups";
import { createTopic } from "./steps";

/** Both members are static, since the range assignor would otherwise order them by their random ids. */
async function classicOwnerOfAll(session, groupId, topic, userData = null) {
  const member = classicMember(session, groupId, {
    groupInstanceId: "a-classic",
    protocols: [protocol("range", [topic.name])],
  });
  await member.join();
  const assignment = encodeVersioned(ConsumerProtocolAssignment, {
    assignedPartitions: [{ ...topic, partitions: [0, 1] }],
    userData,
  });
  await member.sync([], { assignments: [{ memberId: member.self.memberId, assignment }] });
  return member;
}

const modernMember = (session, groupId, topic) =>
  consumerMember(session, groupId, "z", { instanceId: "z-modern", subscribedTopicNames: [topic.name] });

export const migration = [
  scenario("a live group moves to KIP-848 and back", {}, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic", 2);
    const classic = await classicOwnerOfAll(session, groupId, topic);
    const modern = modernMember(session, groupId, topic);
    const owning = (partitions) => ({
      protocols: [protocol("range", [topic.name], [{ ...topic, partitions }])],
    });

    await modern.join();
    await describeConsumerGroups(session, groupId);
    await classic.commit(topic, 1);
    await classic.heartbeat();
    await classic.sync();
    for (const partitions of [[0, 1], [0]]) {
      await classic.join(owning(partitions));
      await classic.sync();
      await classic.heartbeat();
      await modern.beat();
    }
    await describeConsumerGroups(session, groupId);

    await classic.commit(topic, 2, { generationIdOrMemberEpoch: 99 });
    for (const wrong of [
      { generationId: 99 },
      { memberId: "stranger" },
      { memberId: "z", groupInstanceId: null },
    ]) {
      await classic.heartbeat(wrong);
      await classic.sync([], wrong);
    }
    await classic.sync([], { protocolName: "other" });
    for (const wrong of [
      {},
      { protocolType: "connect" },
      { protocols: [protocol("other")] },
      { memberId: "stranger", groupInstanceId: "a-classic" },
    ]) {
      await classicMember(session, groupId).join(wrong);
    }

    await modern.beat({ memberEpoch: -1 });
    await listGroups(session);
    await classic.heartbeat();
    await classic.join();
    await classic.sync([classic]);
    await describeGroup(session, groupId);
  }),

  scenario("a group with its own assignor stays classic", {}, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic", 2);
    const classic = await classicOwnerOfAll(session, groupId, topic, Buffer.from("custom"));
    await modernMember(session, groupId, topic).join();
    await classic.heartbeat();
  }),

  scenario("an admin removes KIP-848 members", {}, async (session) => {
    const groupId = session.name("group");
    const topic = await createTopic(session, "topic", 2);
    await modernMember(session, groupId, topic).join();
    await consumerMember(session, groupId, "dynamic", { subscribedTopicNames: [topic.name] }).join();
    for (const [memberId, groupInstanceId] of [
      ["", "unheard-of"],
      ["stranger", null],
      ["stranger", "z-modern"],
      ["", "z-modern"],
      ["dynamic", null],
    ]) {
      await session.send(LeaveGroup, { groupId, members: [{ memberId, groupInstanceId }] });
    }
    await listGroups(session);
  }),
];
