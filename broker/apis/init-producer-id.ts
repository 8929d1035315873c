import { ErrorCode } from "@/lib/wire/errors";
import { InitProducerId } from "@/lib/wire/messages";
import { attemptAsync, Refusal } from "../refusal";
import { fencedErrorFor } from "./fencing";
import { defineHandler } from "./handler";

/** An open transaction of the id's last holder is aborted before this answers, so the client need not retry. */
export const initProducerId = defineHandler(
  InitProducerId,
  async (request, broker, { rights, session, version }) => {
    const { transactionalId, transactionTimeoutMs: timeoutMs } = request;
    const {
      producerId = -1n,
      producerEpoch = -1,
      ...outcome
    } = await attemptAsync(async () => {
      if (transactionalId !== null) rights.demand("Write", "TransactionalId", transactionalId);
      else if (!broker.authorizer.allowsWritingSomeTopic(session))
        rights.demand("IdempotentWrite", "Cluster");
      const hasId = request.producerId !== -1n;
      if (hasId !== (request.producerEpoch !== -1) || transactionalId === "")
        throw new Refusal(ErrorCode.InvalidRequest);
      if (transactionalId === null)
        return { producerId: await broker.controller.allocateProducerId(), producerEpoch: 0 };
      if (timeoutMs <= 0 || timeoutMs > broker.configs.number("transaction.max.timeout.ms")) {
        throw new Refusal(ErrorCode.InvalidTransactionTimeout);
      }
      return broker.transactions.initProducer(transactionalId, timeoutMs, hasId ? request : undefined);
    });
    const isStorageError = outcome.errorCode === ErrorCode.KafkaStorageError;
    const errorCode = isStorageError
      ? ErrorCode.CoordinatorNotAvailable
      : fencedErrorFor(outcome, version, 4);
    return { errorCode, producerId, producerEpoch };
  },
);
