import { expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { DeleteGroups, Heartbeat, JoinGroup, LeaveGroup, SyncGroup } from "@/lib/wire/messages";
import { testBroker, watch } from "../testing/test-broker";

const SESSION_MS = 10_000;
const REBALANCE_MS = 30_000;
const DAY_MS = 86_400_000;

/** Each request has a connection of its own, since a join blocks the one that it is on. */
function memberOf(broker, groupInstanceId = null) {
  const send = (api, request) =>
    broker.connect().send(api, { groupId: "readers", groupInstanceId, ...member.state, ...request });
  const member = {
    state: { memberId: "", generationId: -1 },
    async requestJoin() {
      const protocols = [{ name: "range", metadata: Buffer.from("subscription") }];
      const reply = await send(JoinGroup, {
        sessionTimeoutMs: SESSION_MS,
        rebalanceTimeoutMs: REBALANCE_MS,
        protocolType: "test",
        protocols,
      });
      member.state = { memberId: reply.memberId, generationId: reply.generationId };
      return reply;
    },
    async join() {
      const reply = await member.requestJoin();
      return reply.errorCode === ErrorCode.MemberIdRequired ? member.requestJoin() : reply;
    },
    /** Joins and syncs. The leader gives each member its own id as its assignment. */
    async rebalance() {
      const { members } = await member.join();
      const assignments = members.map(({ memberId }) => ({ memberId, assignment: Buffer.from(memberId) }));
      return (await send(SyncGroup, { assignments })).assignment.toString();
    },
    heartbeat: async () => (await send(Heartbeat, {})).errorCode,
    leave: () => send(LeaveGroup, { members: [member.state] }),
    commit: (offset) =>
      broker.commit("readers", "orders", offset, {
        ...member.state,
        generationIdOrMemberEpoch: member.state.generationId,
      }),
  };
  return member;
}

async function stableGroup(instanceIds = [null, null], settings = {}) {
  const broker = await testBroker(settings);
  await broker.createTopic("orders");
  const members = [];
  for (const instanceId of instanceIds) {
    const newcomer = memberOf(broker, instanceId);
    const joining = newcomer.rebalance();
    await broker.settle();
    await Promise.all([joining, ...members.map((member) => member.rebalance())]);
    members.push(newcomer);
  }
  return { broker, members };
}

test("a silent member is evicted and the others are told to rejoin", async () => {
  const {
    broker,
    members: [a, b],
  } = await stableGroup();
  await broker.advanceMs(SESSION_MS - 1);
  expect(await a.heartbeat()).toBe(ErrorCode.None);

  await broker.advanceMs(1);
  expect(await b.heartbeat()).toBe(ErrorCode.UnknownMemberId);
  expect(await a.heartbeat()).toBe(ErrorCode.RebalanceInProgress);
  expect((await a.join()).members).toHaveLength(1);
});

test("a member that takes an id and vanishes holds the rebalance only until its session ends", async () => {
  const {
    broker,
    members: [a],
  } = await stableGroup([null]);
  expect((await memberOf(broker).requestJoin()).errorCode).toBe(ErrorCode.MemberIdRequired);
  const rejoin = watch(a.join());
  await broker.advanceMs(SESSION_MS - 1);
  expect(rejoin.isDone).toBe(false);
  await broker.advanceMs(1);
  expect(rejoin.value).toMatchObject({ errorCode: 0, members: { length: 1 } });
});

test("a member that sends heartbeats but never rejoins is dropped at the rebalance timeout", async () => {
  const {
    broker,
    members: [a, b],
  } = await stableGroup();
  const rejoin = watch(a.join());
  for (let passedMs = 0; passedMs < REBALANCE_MS; passedMs += 5000) {
    expect(await b.heartbeat()).toBe(ErrorCode.RebalanceInProgress);
    await broker.advanceMs(5000);
  }
  expect(rejoin.value.members).toHaveLength(1);
  expect(await b.commit(1)).toBe(ErrorCode.UnknownMemberId);
});

test("a static member that restarts gets its assignment back, disturbs nobody and fences its old self", async () => {
  const {
    broker,
    members: [old, b],
  } = await stableGroup(["a", "b"]);
  expect(await memberOf(broker, "a").rebalance()).toBe(old.state.memberId);
  expect(await b.heartbeat()).toBe(ErrorCode.None);
  expect(await old.heartbeat()).toBe(ErrorCode.FencedInstanceId);
});

test("a group carries on through a power cut, and still notices who has gone", async () => {
  const {
    broker,
    members: [a, b],
  } = await stableGroup();
  await a.commit(0);
  await broker.cutPower();
  expect(await broker.committed("readers", "orders")).toBe(0);
  await broker.advanceMs(SESSION_MS - 1);
  expect(await a.heartbeat()).toBe(ErrorCode.None);
  await broker.advanceMs(1);
  expect(await b.heartbeat()).toBe(ErrorCode.UnknownMemberId);
});

test("the initial delay gathers members into one rebalance", async () => {
  const { broker } = await stableGroup([], { "group.initial.rebalance.delay.ms": "3000" });
  const first = watch(memberOf(broker).join());
  await broker.settle();
  await broker.advanceMs(2000);
  watch(memberOf(broker).join());
  await broker.settle();
  await broker.advanceMs(3000);
  expect(first.value).toMatchObject({ generationId: 1, members: { length: 2 } });
});

test("a group can be deleted only without members, and then stays gone", async () => {
  const {
    broker,
    members: [a],
  } = await stableGroup([null]);
  await a.commit(0);
  const remove = async () =>
    (await broker.send(DeleteGroups, { groupsNames: ["readers"] })).results[0].errorCode;
  expect(await remove()).toBe(ErrorCode.NonEmptyGroup);
  await a.leave();
  expect(await remove()).toBe(ErrorCode.None);
  await broker.cutPower();
  expect([await broker.groupIds(), await broker.committed("readers", "orders")]).toEqual([[], -1]);
});

test("offsets expire a week after the last member left, and the group with them", async () => {
  const {
    broker,
    members: [a],
  } = await stableGroup([null]);
  await a.commit(0);
  await a.leave();
  await broker.advanceMs(6 * DAY_MS);
  await broker.restart();
  expect(await broker.committed("readers", "orders")).toBe(0);
  await broker.advanceMs(DAY_MS + 600_000);
  await broker.restart();
  expect([await broker.groupIds(), await broker.committed("readers", "orders")]).toEqual([[], -1]);
});
