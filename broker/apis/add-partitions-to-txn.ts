import type { RequestOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { AddPartitionsToTxn } from "@/lib/wire/messages";
import type { Broker } from "../broker";
import { attempt, attemptAsync } from "../refusal";
import { fencedErrorFor } from "./fencing";
import { type Call, defineHandler } from "./handler";

const FIRST_VERSION_FOR_BROKERS = 4;

type Asked = RequestOf<typeof AddPartitionsToTxn>["transactions"][number];

/** All of a transaction's partitions are added, or none. */
export const addPartitionsToTxn = defineHandler(AddPartitionsToTxn, async (request, broker, call) => {
  if (call.version < FIRST_VERSION_FOR_BROKERS) {
    const asked = {
      transactionalId: request.v3AndBelowTransactionalId,
      producerId: request.v3AndBelowProducerId,
      producerEpoch: request.v3AndBelowProducerEpoch,
      topics: request.v3AndBelowTopics,
      verifyOnly: false,
    };
    return { resultsByTopicV3AndBelow: (await add(asked, broker, call)).topicResults };
  }
  if (!call.rights.may("ClusterAction", "Cluster"))
    return { errorCode: ErrorCode.ClusterAuthorizationFailed };
  return {
    resultsByTransaction: await Promise.all(request.transactions.map((asked) => add(asked, broker, call))),
  };
});

async function add(asked: Asked, broker: Broker, call: Call) {
  const { transactionalId: id, topics } = asked;
  const answer = (errorOf: (topic: string, partition: number) => number) => ({
    transactionalId: id,
    topicResults: topics.map(({ name, partitions }) => ({
      name,
      resultsByPartition: partitions.map((partitionIndex) => ({
        partitionIndex,
        partitionErrorCode: errorOf(name, partitionIndex),
      })),
    })),
  });
  const isClient = call.version < FIRST_VERSION_FOR_BROKERS;
  if (isClient && !call.rights.may("Write", "TransactionalId", id))
    return answer(() => ErrorCode.TransactionalIdAuthorizationFailed);

  const problemWith = (topic: string, partition: number) => {
    if (isClient && !call.rights.may("Write", "Topic", topic)) return ErrorCode.TopicAuthorizationFailed;
    return broker.logs.partition(topic, partition) ? ErrorCode.None : ErrorCode.UnknownTopicOrPartition;
  };
  if (topics.some(({ name, partitions }) => partitions.some((partition) => problemWith(name, partition)))) {
    return answer((topic, partition) => problemWith(topic, partition) || ErrorCode.OperationNotAttempted);
  }
  if (id === "") return answer(() => ErrorCode.InvalidRequest);
  if (asked.verifyOnly)
    return answer(
      (topic, partition) => attempt(() => broker.transactions.verify(id, asked, topic, partition)).errorCode,
    );
  const protocolVersion = isClient ? 0 : 2;
  const outcome = await attemptAsync(() =>
    broker.transactions.addPartitions(id, asked, topics, protocolVersion),
  );
  return answer(() => fencedErrorFor(outcome, call.version, 2));
}
