import { encodeVersioned } from "@/lib/wire/codec";
import { ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { ErrorCode } from "@/lib/wire/errors";
import {
  DeleteGroups,
  DescribeGroups,
  Heartbeat,
  JoinGroup,
  LeaveGroup,
  ListGroups,
  OffsetDelete,
  SyncGroup,
} from "@/lib/wire/messages";
import { scenario } from "../harness/scenario";
import { commit, committed, createTopic } from "./steps";

export const protocol = (name, topics = ["topic"], ownedPartitions = []) => ({
  name,
  metadata: encodeVersioned(ConsumerProtocolSubscription, { topics, ownedPartitions }, 1),
});

/** A member on a connection of its own, which remembers its id and generation. */
export function classicMember(session, groupId, fields = {}) {
  const self = { groupId, memberId: "", generationId: -1, groupInstanceId: fields.groupInstanceId };
  const defaults = {
    sessionTimeoutMs: 600_000,
    rebalanceTimeoutMs: 600_000,
    protocolType: "consumer",
    protocols: [protocol("range")],
  };
  const own = session.another();
  const member = {
    self,
    async join(more) {
      const answer = await own.send(JoinGroup, { ...defaults, ...fields, ...self, ...more });
      if (answer.errorCode === 0 || answer.errorCode === ErrorCode.MemberIdRequired)
        self.memberId = answer.memberId;
      if (answer.errorCode === 0) self.generationId = answer.generationId;
      return answer;
    },
    /** From version 4 on, a new member's first request only gets it an id. */
    async takeId() {
      if (session.versionOf(JoinGroup) >= 4 && !self.groupInstanceId) await member.join();
    },
    sync(members = [], more = {}) {
      const assignments = members.map(({ self: { memberId } }, index) => ({
        memberId,
        assignment: Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, index]),
      }));
      return own.send(SyncGroup, {
        ...self,
        protocolType: "consumer",
        protocolName: "range",
        assignments,
        ...more,
      });
    },
    async enterAlone() {
      await member.takeId();
      await member.join();
      await member.sync([member]);
    },
    heartbeat: (more) => session.send(Heartbeat, { ...self, ...more }),
    leave: (more) => session.send(LeaveGroup, { ...self, members: [{ ...self, ...more }], ...more }),
    commit: (topic, offset, more) =>
      commit(session, groupId, topic, offset, {
        ...self,
        generationIdOrMemberEpoch: self.generationId,
        ...more,
      }),
  };
  return member;
}

export const describeGroup = (session, groupId) =>
  session.send(DescribeGroups, { groups: [groupId], includeAuthorizedOperations: true });

export function listGroups(session, filters = {}) {
  const view = (answer) => ({
    ...answer,
    groups: answer.groups.filter(({ groupId }) => session.owns(groupId)),
  });
  return session.send(ListGroups, filters, { view });
}

const untilState = (session, groupId, state) =>
  session.until(DescribeGroups, { groups: [groupId] }, ({ groups }) => groups[0].groupState === state);

/** Lets `joiner` in, which makes `leader` join again. */
async function rebalance(session, leader, joiner, whilePreparing = async () => {}) {
  await joiner.takeId();
  const joining = joiner.join();
  await untilState(session, leader.self.groupId, "PreparingRebalance");
  await whilePreparing();
  await Promise.all([leader.join(), joining]);
}

export const classicGroups = [
  scenario(
    "a classic group's life",
    { sweep: [JoinGroup, SyncGroup, Heartbeat, LeaveGroup, DescribeGroups, ListGroups] },
    async (session) => {
      const groupId = session.name("group");
      const topic = await createTopic(session, "topic");
      const first = classicMember(session, groupId, { protocols: [protocol("sticky"), protocol("range")] });
      const second = classicMember(session, groupId);
      await describeGroup(session, groupId);
      await first.takeId();
      await first.join();
      await describeGroup(session, groupId);
      await first.heartbeat();
      await first.commit(topic, 1);
      await first.sync([first], { protocolName: "sticky" });
      await describeGroup(session, groupId);

      await rebalance(session, first, second, async () => {
        await first.heartbeat();
        await first.commit(topic, 2);
        await first.sync([], { protocolName: "sticky" });
        await listGroups(session);
      });
      await Promise.all([second.sync(), first.sync([first, second])]);
      await second.sync();
      await second.join();
      await describeGroup(session, groupId);
      for (const wrong of [
        { generationId: 1 },
        { memberId: "stranger" },
        { groupId: session.name("missing") },
        { groupId: "" },
      ]) {
        await first.heartbeat(wrong);
        await first.sync([], wrong);
      }
      await first.sync([], { protocolName: "other" });
      for (const wrong of [
        { generationIdOrMemberEpoch: 1 },
        { memberId: "stranger" },
        { memberId: "", generationIdOrMemberEpoch: -1 },
      ])
        await first.commit(topic, 3, wrong);
      for (const filters of [
        { statesFilter: ["stable"] },
        { statesFilter: ["Empty", "Nonsense"] },
        { typesFilter: ["CLASSIC"] },
        { typesFilter: ["consumer"] },
      ])
        await listGroups(session, filters);

      for (const wrong of [{ memberId: "stranger" }, { groupId: session.name("missing") }, { groupId: "" }])
        await first.leave(wrong);
      await first.leave();
      await second.heartbeat();
      await second.join();
      await second.sync();
      await second.leave();
      await describeGroup(session, groupId);
      await committed(session, groupId, topic);
    },
  ),

  scenario("wrong ways to join", { sweep: [JoinGroup] }, async (session) => {
    const groupId = session.name("group");
    const wrongs = [
      { groupId: "" },
      { sessionTimeoutMs: 1 },
      { sessionTimeoutMs: 2_000_000 },
      { memberId: "stranger" },
      { protocols: [] },
      { protocolType: "" },
    ];
    for (const wrong of wrongs) await classicMember(session, groupId).join(wrong);
    await classicMember(session, groupId).enterAlone();
    for (const wrong of [...wrongs, { protocolType: "connect" }, { protocols: [protocol("other")] }])
      await classicMember(session, groupId).join(wrong);
    await describeGroup(session, groupId);
  }),

  scenario("static members", {}, async (session) => {
    const groupId = session.name("group");
    const instance = (groupInstanceId) => classicMember(session, groupId, { groupInstanceId });
    const [leader, follower] = [instance("leader"), instance("follower")];
    await leader.enterAlone();
    await rebalance(session, leader, follower);
    await Promise.all([follower.sync(), leader.sync([leader, follower])]);

    const topic = await createTopic(session, "topic");
    for (const old of [follower, leader]) {
      const restarted = instance(old.self.groupInstanceId);
      await restarted.join();
      await restarted.sync();
      for (const action of [old.heartbeat, old.join, old.sync, old.leave, () => old.commit(topic, 1)])
        await action();
      await restarted.heartbeat({ groupInstanceId: "unheard-of" });
    }
    await describeGroup(session, groupId);
    const members = ["leader", "follower", "unheard-of"].map((groupInstanceId) => ({
      memberId: "",
      groupInstanceId,
    }));
    await session.send(LeaveGroup, { groupId, members });
    await describeGroup(session, groupId);
  }),

  scenario("members that go silent", {}, async (session) => {
    const silent = classicMember(session, session.name("silent"));
    await silent.enterAlone();
    await silent.join({ sessionTimeoutMs: 100 });
    await untilState(session, silent.self.groupId, "Empty");
    await silent.heartbeat();

    // One takes an id and vanishes; the others finish when its session times out.
    const [steady, newcomer] = [1, 2].map(() => classicMember(session, session.name("vanishing")));
    await steady.enterAlone();
    await classicMember(session, steady.self.groupId, { sessionTimeoutMs: 1_000 }).takeId();
    await rebalance(session, steady, newcomer);

    const [sleeper, waker] = [1, 2].map(() =>
      classicMember(session, session.name("late"), { rebalanceTimeoutMs: 3_000 }),
    );
    await sleeper.enterAlone();
    await waker.takeId();
    await waker.join();
    await sleeper.heartbeat();
  }),

  scenario("deleting groups and their offsets", { sweep: [DeleteGroups, OffsetDelete] }, async (session) => {
    const [read, unread] = [await createTopic(session, "read"), await createTopic(session, "unread")];
    const [active, idle, missing] = ["active", "idle", "missing"].map(session.name);
    const member = classicMember(session, active, { protocols: [protocol("range", [read.name])] });
    await member.enterAlone();
    await classicMember(session, session.name("connect"), { protocolType: "connect" }).enterAlone();
    for (const topic of [read, unread]) {
      await member.commit(topic, 1);
      await commit(session, idle, topic, 1);
    }
    const topics = [read, unread, { name: missing }].map(({ name }) => ({
      name,
      partitions: [{ partitionIndex: 0 }, { partitionIndex: 4 }],
    }));
    for (const groupId of [active, missing, session.name("connect"), ""])
      await session.send(OffsetDelete, { groupId, topics });
    await session.send(OffsetDelete, { groupId: idle, topics: topics.slice(0, 1) });
    for (const groupId of [active, idle]) await committed(session, groupId, null);

    await session.send(DeleteGroups, { groupsNames: [active, idle, missing] });
    await committed(session, idle, null);
    await member.leave();
    await session.send(DeleteGroups, { groupsNames: [active, active] });
    await listGroups(session);
  }),
];
