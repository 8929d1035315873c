import { expect, test } from "vitest";
import { decodeVersioned, encodeVersioned } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment, ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { ErrorCode } from "@/lib/wire/errors";
import { ConsumerGroupHeartbeat, Heartbeat, JoinGroup, ListGroups, SyncGroup } from "@/lib/wire/messages";
import { testBroker } from "../testing/test-broker";

const groupId = "readers";
const REBALANCE_MS = 5_000;

/** A classic member that held both partitions when a KIP-848 member joined. */
async function mixedGroup() {
  const broker = await testBroker();
  await broker.createTopic("orders", {}, 2);
  const old = { groupId, groupInstanceId: "old", memberId: "", generationId: -1 };
  const self = {
    broker,
    async joinOld(metadata = encodeVersioned(ConsumerProtocolSubscription, { topics: ["orders"] })) {
      const timeouts = { sessionTimeoutMs: 30_000, rebalanceTimeoutMs: REBALANCE_MS };
      const protocols = [{ name: "range", metadata }];
      const reply = await broker.send(JoinGroup, {
        ...old,
        ...timeouts,
        protocolType: "consumer",
        protocols,
      });
      if (reply.errorCode === ErrorCode.None)
        Object.assign(old, { memberId: reply.memberId, generationId: reply.generationId });
      return reply.errorCode;
    },
    async syncOld(assignments = []) {
      const { assignment } = await broker.send(SyncGroup, { ...old, assignments });
      return decodeVersioned(ConsumerProtocolAssignment, assignment).assignedPartitions[0].partitions;
    },
    beatOld: async () => (await broker.send(Heartbeat, old)).errorCode,
    async beatNew(memberEpoch = 0) {
      const subscription = {
        subscribedTopicNames: ["orders"],
        topicPartitions: [],
        rebalanceTimeoutMs: REBALANCE_MS,
      };
      const { assignment } = await broker.send(ConsumerGroupHeartbeat, {
        groupId,
        memberId: "new",
        memberEpoch,
        ...subscription,
      });
      return assignment?.topicPartitions.flatMap(({ partitions }) => partitions);
    },
    type: async () => (await broker.send(ListGroups, {})).groups[0].groupType,
  };
  await self.joinOld();
  const assignedPartitions = [{ topic: "orders", partitions: [0, 1] }];
  await self.syncOld([
    { ...old, assignment: encodeVersioned(ConsumerProtocolAssignment, { assignedPartitions }) },
  ]);
  expect(await self.beatNew()).toEqual([]);
  return self;
}

test("a migration carries on across power cuts, in both directions", async () => {
  const group = await mixedGroup();
  await group.broker.cutPower();
  expect(await group.beatNew()).toEqual([]);
  expect(await group.beatOld()).toBe(ErrorCode.RebalanceInProgress);

  await group.joinOld();
  expect([...(await group.syncOld()), ...(await group.beatNew())].sort()).toEqual([0, 1]);

  await group.beatNew(-1);
  await group.broker.cutPower();
  expect(await group.type()).toBe("classic");
  expect(await group.beatOld()).toBe(ErrorCode.RebalanceInProgress);
});

test("a classic member that is told to join and does not is put out", async () => {
  const group = await mixedGroup();
  await group.beatOld();
  await group.broker.advanceMs(REBALANCE_MS - 1);
  expect(await group.beatOld()).toBe(ErrorCode.RebalanceInProgress);

  await group.broker.advanceMs(1);
  expect(await group.beatOld()).toBe(ErrorCode.UnknownMemberId);
  expect(await group.beatNew()).toEqual([0, 1]);
});

test("a subscription that cannot be read is refused", async () => {
  const group = await mixedGroup();
  expect(await group.joinOld(Buffer.from("?"))).toBe(ErrorCode.InconsistentGroupProtocol);
  expect(await group.type()).toBe("consumer");
});
