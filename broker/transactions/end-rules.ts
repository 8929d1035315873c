import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import { isEnding, LAST_EPOCH, type ProducerIdentity, type Transaction } from "./transaction";

/**
 * Whether an EndTxn ends a transaction, or repeats a request that already has. Under the second protocol version
 * each end raises the epoch, so a repeat is known by the epoch before the current one.
 */
export function judgeEnd(
  transaction: Transaction,
  { producerId, producerEpoch }: ProducerIdentity,
  commits: boolean,
  protocolVersion: number,
): "end" | "repeat" {
  const { state } = transaction;
  const bumps = protocolVersion >= 2;
  const isComplete = state === "CompleteCommit" || state === "CompleteAbort";
  const isAcrossNewId =
    bumps &&
    transaction.previousProducerId === producerId &&
    producerEpoch === LAST_EPOCH &&
    transaction.producerEpoch === 0;
  if (producerId !== transaction.producerId && !isAcrossNewId)
    throw new Refusal(ErrorCode.InvalidProducerIdMapping);

  const isOneBehind = isAcrossNewId || (bumps && producerEpoch + 1 === transaction.producerEpoch);
  const isCurrent = !isAcrossNewId && producerEpoch === transaction.producerEpoch;
  if (!isCurrent && !(isOneBehind && (isComplete || isEnding(transaction))))
    throw new Refusal(ErrorCode.ProducerFenced);
  if (state === "Ongoing") return "end";

  const isSameOutcome = state.endsWith(commits ? "Commit" : "Abort");
  if (isEnding(transaction)) {
    throw new Refusal(isSameOutcome ? ErrorCode.ConcurrentTransactions : ErrorCode.InvalidTxnState);
  }
  if (isSameOutcome && (isOneBehind || !bumps)) return "repeat";
  // The producer cannot know whether its writes arrived, so it may abort a transaction that never began.
  if (bumps && isCurrent && !commits) return "end";
  throw new Refusal(ErrorCode.InvalidTxnState);
}
