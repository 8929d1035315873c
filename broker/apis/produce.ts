import type { RequestOf, ResponseInput } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { Produce } from "@/lib/wire/messages";
import { type BatchHeader, Codec, codecOf, isTransactional } from "@/lib/wire/records";
import type { Broker } from "../broker";
import { isInternal } from "../controller/topics";
import type { PartitionLog } from "../log/partition-log";
import { RecordsRefusal, type RequestScope, readSingleBatch, validateBatch } from "../log/validate";
import { attempt, outcomeOf, Refusal } from "../refusal";
import { type Call, defineHandler } from "./handler";
import { findTopic, logOf } from "./partitions";

const FIRST_VERSION_WITH = { zstd: 7, abortable: 11, enrolment: 12, topicIds: 13 };
const ACKS_ALL = -1;
const UNDER_MIN_ISR = "Fewer replicas are in sync than min.insync.replicas asks for";
const COORDINATOR_ERRORS: number[] = [
  ErrorCode.NotCoordinator,
  ErrorCode.CoordinatorNotAvailable,
  ErrorCode.CoordinatorLoadInProgress,
];

type Request = RequestOf<typeof Produce>;
type PartitionReply = ResponseInput<typeof Produce>["responses"][number]["partitionResponses"][number];

/** A batch that has passed every check that needs no other batch. */
interface Write {
  topic: string;
  log: PartitionLog;
  batch: Buffer;
  header: BatchHeader;
  reply: PartitionReply;
}

/** Appends at once and in order. Only the reply waits, for the disk and under `acks=all`. */
export const produce = defineHandler(
  Produce,
  (request, broker, call) => {
    const writes: Write[] = [];
    const nowMs = broker.host.clock.now();
    const scope = { nowMs, expandedBytes: 0 };
    const responses = request.topicData.map((topic) => ({
      name: topic.name,
      topicId: topic.topicId,
      partitionResponses: topic.partitionData.map(({ index, records }) => {
        const reply = newReply(index);
        try {
          writes.push(prepare(request, broker, call, topic, records, reply, scope));
        } catch (error) {
          refuse(reply, error, call);
        }
        return reply;
      }),
    }));
    const throttleTimeMs = broker.quotas.charge(
      "producer_byte_rate",
      call.session.principal,
      call.clientId,
      call.frameBytes,
    );
    call.flow.pause(throttleTimeMs);

    const answer = () => {
      if (request.acks !== 0) return { responses, throttleTimeMs };
      // With no reply to carry an error, a closed connection is what sends the client for new metadata.
      const hasFailed = responses.some(({ partitionResponses }) =>
        partitionResponses.some(({ errorCode }) => errorCode),
      );
      if (hasFailed) call.flow.endAfterReplies();
      return undefined;
    };
    const appendAndAnswer = () => {
      const syncs = appendAll(request, writes, broker, call, nowMs);
      return syncs.length === 0 ? answer() : Promise.all(syncs).then(answer);
    };
    const enrolment =
      request.transactionalId === null ? undefined : enrol(request.transactionalId, writes, broker, call);
    if (!enrolment) return appendAndAnswer();
    for (const write of writes) write.batch = Buffer.from(write.batch);
    const reply = enrolment.then(appendAndAnswer);
    call.flow.hold(enrolment);
    return reply;
  },
  { isPipelined: true },
);

const newReply = (index: number): PartitionReply => ({
  index,
  errorCode: ErrorCode.None,
  baseOffset: -1n,
  logAppendTimeMs: -1n,
  logStartOffset: -1n,
  recordErrors: undefined,
  errorMessage: null,
});

function refuse(reply: PartitionReply, error: unknown, { version }: Call): void {
  const { errorCode, errorMessage } = outcomeOf(error);
  reply.errorCode = errorCode;
  if (errorCode === ErrorCode.ProducerFenced) reply.errorCode = ErrorCode.InvalidProducerEpoch;
  if (errorCode === ErrorCode.TransactionAbortable && version < FIRST_VERSION_WITH.abortable) {
    reply.errorCode = ErrorCode.InvalidTxnState;
  }
  // Producers retry this one, and do not know the coordinator's own.
  const isCoordinators = COORDINATOR_ERRORS.includes(errorCode);
  if (
    isCoordinators ||
    (errorCode === ErrorCode.ConcurrentTransactions && version < FIRST_VERSION_WITH.enrolment)
  ) {
    reply.errorCode = ErrorCode.NotEnoughReplicas;
  }
  reply.errorMessage = errorMessage;
  reply.baseOffset = reply.logAppendTimeMs = -1n;
  if (error instanceof RecordsRefusal) reply.recordErrors = error.recordErrors;
}

function prepare(
  { acks, transactionalId }: Request,
  broker: Broker,
  call: Call,
  { name, topicId }: Request["topicData"][number],
  records: Buffer | null,
  reply: PartitionReply,
  scope: RequestScope,
): Write {
  if (transactionalId !== null) call.rights.demand("Write", "TransactionalId", transactionalId);
  const topic = findTopic(broker, call, "Write", name, topicId, call.version >= FIRST_VERSION_WITH.topicIds);
  const log = logOf(topic, reply.index);
  const header = readSingleBatch(records);
  if (isTransactional(header) && transactionalId === null) {
    throw new Refusal(ErrorCode.TransactionalIdAuthorizationFailed);
  }
  if (codecOf(header) === Codec.zstd && call.version < FIRST_VERSION_WITH.zstd) {
    throw new Refusal(ErrorCode.UnsupportedCompressionType);
  }
  if (acks < ACKS_ALL || acks > 1) throw new Refusal(ErrorCode.InvalidRequiredAcks);
  if (isInternal(topic.metadata.name))
    throw new Refusal(ErrorCode.InvalidTopicException, "The topic is internal");
  reply.logStartOffset = BigInt(log.startOffset);
  const batch = validateBatch(records as Buffer, header, log.config, scope);
  return { topic: topic.metadata.name, log, batch, header, reply };
}

/** Under KIP-890 a write adds its own partition to the transaction, which must be on disk before the data is. */
function enrol(id: string, writes: Write[], { cluster }: Broker, call: Call): Promise<void> | undefined {
  if (call.version < FIRST_VERSION_WITH.enrolment) return undefined;
  const { transactions } = attempt(() => ({ transactions: cluster.transactionsFor(id) }));
  const fresh = writes.filter(({ header, topic, reply }) => {
    return isTransactional(header) && !transactions?.isEnrolled(id, header, topic, reply.index);
  });
  // Without a coordinator, the check before the append refuses the write.
  if (!fresh[0] || !transactions) return undefined;
  const partitions = fresh.map(({ topic, reply }) => ({ name: topic, partitions: [reply.index] }));
  return transactions.addPartitions(id, fresh[0].header, partitions, 2).catch((error) => {
    for (const { reply } of fresh) refuse(reply, error, call);
  });
}

function appendAll(
  request: Request,
  writes: Write[],
  broker: Broker,
  call: Call,
  nowMs: number,
): Promise<void>[] {
  const syncs: Promise<void>[] = [];
  for (const write of writes) {
    if (write.reply.errorCode !== ErrorCode.None) continue;
    try {
      const sync = append(request, write, broker, call, nowMs);
      if (sync) syncs.push(sync.catch((error) => refuse(write.reply, error, call)));
    } catch (error) {
      refuse(write.reply, error, call);
    }
  }
  return syncs;
}

function append(
  request: Request,
  { topic, log, batch, header, reply }: Write,
  broker: Broker,
  call: Call,
  nowMs: number,
) {
  const inTransaction = isTransactional(header);
  const id = request.transactionalId as string;
  const needsReplicas = request.acks === ACKS_ALL || inTransaction;
  if (needsReplicas && log.isUnderMinIsr) throw new Refusal(ErrorCode.NotEnoughReplicas, UNDER_MIN_ISR);
  if (inTransaction) broker.cluster.transactionsFor(id).verify(id, header, topic, reply.index);
  // A commit must not outlive a power cut without its records.
  const durable = needsReplicas || log.isFlushDue(header.recordCount);
  const startsAtZero = inTransaction && call.version >= FIRST_VERSION_WITH.enrolment;
  const original = header.producerId >= 0n ? log.producers.check(header, startsAtZero) : undefined;
  if (!original) broker.reserve.claim(batch.length, nowMs);
  reply.baseOffset = BigInt(original ? original.baseOffset : log.append(batch, durable, header));
  if (original || log.config.logAppendTime) reply.logAppendTimeMs = BigInt((original ?? header).maxTimestamp);
  if (!needsReplicas) return durable ? log.sync() : undefined;
  return log.committed()?.then(() => {
    if (log.isUnderMinIsr) throw new Refusal(ErrorCode.NotEnoughReplicasAfterAppend, UNDER_MIN_ISR);
  });
}
