// The records of `__consumer_offsets` and `__transaction_state`. A key's version tells its type.
import {
  array,
  bytes,
  defineMessage,
  int8,
  int16,
  int32,
  int64,
  nullable,
  since,
  string,
  struct,
  tagged,
  until,
  uuid,
  withDefault,
} from "./codec";

const memberMetadata = struct({
  memberId: string,
  groupInstanceId: since(3, nullable(string)),
  clientId: string,
  clientHost: string,
  rebalanceTimeout: since(1, withDefault(-1, int32)),
  sessionTimeout: int32,
  subscription: bytes,
  assignment: bytes,
});

const topicPartitions = struct({
  topicId: uuid,
  partitions: array(int32),
  assignmentEpochs: tagged(0, nullable(array(int32))),
});

export const OffsetCommitKey = defineMessage(
  { min: 1, max: 1 },
  { group: string, topic: string, partition: int32 },
);

export const OffsetCommitValue = defineMessage(
  { min: 0, max: 4, flexibleFrom: 4 },
  {
    offset: int64,
    leaderEpoch: since(3, withDefault(-1, int32)),
    metadata: string,
    commitTimestamp: int64,
    expireTimestamp: since(1, until(1, withDefault(-1n, int64))),
    topicId: since(4, tagged(0, uuid)),
  },
);

/** A classic group with all its members. */
export const GroupMetadataKey = defineMessage({ min: 2, max: 2 }, { group: string });

export const GroupMetadataValue = defineMessage(
  { min: 0, max: 4, flexibleFrom: 4 },
  {
    protocolType: string,
    generation: int32,
    protocol: nullable(string),
    leader: nullable(string),
    currentStateTimestamp: since(2, withDefault(-1n, int64)),
    members: array(memberMetadata),
  },
);

/** A KIP-848 group is spread over this record and the four that follow. */
export const ConsumerGroupMetadataKey = defineMessage({ min: 3, max: 3 }, { groupId: string });

export const ConsumerGroupMetadataValue = defineMessage(
  { min: 0, max: 0, flexibleFrom: 0 },
  { epoch: int32, metadataHash: tagged(0, int64) },
);

export const ConsumerGroupMemberMetadataKey = defineMessage(
  { min: 5, max: 5 },
  { groupId: string, memberId: string },
);

export const ConsumerGroupMemberMetadataValue = defineMessage(
  { min: 0, max: 0, flexibleFrom: 0 },
  {
    instanceId: nullable(string),
    rackId: nullable(string),
    clientId: string,
    clientHost: string,
    subscribedTopicNames: array(string),
    subscribedTopicRegex: nullable(string),
    rebalanceTimeoutMs: withDefault(-1, int32),
    serverAssignor: nullable(string),
    classicMemberMetadata: tagged(
      0,
      nullable(
        struct({
          sessionTimeoutMs: int32,
          supportedProtocols: array(struct({ name: string, metadata: bytes })),
        }),
      ),
    ),
  },
);

export const ConsumerGroupTargetAssignmentMetadataKey = defineMessage(
  { min: 6, max: 6 },
  { groupId: string },
);

export const ConsumerGroupTargetAssignmentMetadataValue = defineMessage(
  { min: 0, max: 0, flexibleFrom: 0 },
  { assignmentEpoch: int32, assignmentTimestamp: tagged(0, int64) },
);

export const ConsumerGroupTargetAssignmentMemberKey = defineMessage(
  { min: 7, max: 7 },
  { groupId: string, memberId: string },
);

export const ConsumerGroupTargetAssignmentMemberValue = defineMessage(
  { min: 0, max: 0, flexibleFrom: 0 },
  { topicPartitions: array(struct({ topicId: uuid, partitions: array(int32) })) },
);

export const ConsumerGroupCurrentMemberAssignmentKey = defineMessage(
  { min: 8, max: 8 },
  { groupId: string, memberId: string },
);

export const ConsumerGroupCurrentMemberAssignmentValue = defineMessage(
  { min: 0, max: 0, flexibleFrom: 0 },
  {
    memberEpoch: int32,
    previousMemberEpoch: int32,
    state: int8,
    assignedPartitions: array(topicPartitions),
    partitionsPendingRevocation: array(topicPartitions),
  },
);

export const TransactionLogKey = defineMessage({ min: 0, max: 0 }, { transactionalId: string });

export const TransactionLogValue = defineMessage(
  { min: 0, max: 1, flexibleFrom: 1 },
  {
    producerId: int64,
    previousProducerId: since(1, tagged(0, withDefault(-1n, int64))),
    nextProducerId: since(1, tagged(1, withDefault(-1n, int64))),
    producerEpoch: int16,
    nextProducerEpoch: since(1, tagged(3, withDefault(-1, int16))),
    transactionTimeoutMs: int32,
    transactionStatus: int8,
    transactionPartitions: nullable(array(struct({ topic: string, partitionIds: array(int32) }))),
    transactionLastUpdateTimestampMs: int64,
    transactionStartTimestampMs: int64,
    clientTransactionVersion: since(1, tagged(2, int16)),
  },
);
