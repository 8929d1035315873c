import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { TxnOffsetCommit } from "@/lib/wire/messages";
import { outcomeOf } from "../refusal";
import { CommitBatch } from "./commits";
import { defineHandler } from "./handler";

const FIRST_VERSION_WITH = { abortable: 4, enrolment: 5, topicIds: 6 };

/** The offsets stay pending until the transaction's marker reaches the offsets topic. */
export const txnOffsetCommit = defineHandler(TxnOffsetCommit, async (request, broker, call) => {
  const { transactionalId, groupId, producerId, producerEpoch } = request;
  const { cluster, groups } = broker;
  const { version, rights } = call;
  const hasNewErrors = version >= FIRST_VERSION_WITH.topicIds;
  const batch = new CommitBatch(request, broker, call, hasNewErrors);
  try {
    rights.demand("Write", "TransactionalId", transactionalId);
    rights.demand("Read", "Group", groupId);
    if (batch.isEmpty) return { topics: batch.topics };
    const producer = { producerId, producerEpoch };
    groups.log.logOf(groupId);
    const partition = groups.log.partitionOf(groupId);
    if (version >= FIRST_VERSION_WITH.enrolment) {
      await cluster
        .transactionsFor(transactionalId)
        .addPartitions(transactionalId, producer, [{ name: OFFSETS_TOPIC, partitions: [partition] }], 2);
    }
    cluster.transactionsFor(transactionalId).verify(transactionalId, producer, OFFSETS_TOPIC, partition);
    await batch.write(hasNewErrors ? ErrorCode.GroupIdNotFound : ErrorCode.IllegalGeneration, producer);
  } catch (error) {
    const substitutes: Record<number, number | false> = {
      [ErrorCode.ProducerFenced]: ErrorCode.InvalidProducerEpoch,
      [ErrorCode.ConcurrentTransactions]: ErrorCode.CoordinatorLoadInProgress,
      [ErrorCode.TransactionAbortable]: version < FIRST_VERSION_WITH.abortable && ErrorCode.InvalidTxnState,
      [ErrorCode.StaleMemberEpoch]: !hasNewErrors && ErrorCode.IllegalGeneration,
    };
    const { errorCode } = outcomeOf(error);
    batch.fail(substitutes[errorCode] || errorCode);
  }
  return { topics: batch.topics };
});
