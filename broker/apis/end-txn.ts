import { ErrorCode } from "@/lib/wire/errors";
import { EndTxn } from "@/lib/wire/messages";
import { attemptAsync, Refusal } from "../refusal";
import { fencedErrorFor } from "./fencing";
import { defineHandler } from "./handler";

const FIRST_VERSION_WITH_NEW_EPOCH = 5;

/** Answers once the markers are on disk too, so whoever reads after a commit sees it. */
export const endTxn = defineHandler(EndTxn, async (request, { transactions }, { rights, version }) => {
  const { transactionalId, committed } = request;
  const { producerId, producerEpoch, ...outcome } = await attemptAsync(async () => {
    rights.demand("Write", "TransactionalId", transactionalId);
    if (transactionalId === "") throw new Refusal(ErrorCode.InvalidRequest);
    return transactions.endTransaction(
      transactionalId,
      request,
      committed,
      version >= FIRST_VERSION_WITH_NEW_EPOCH ? 2 : 0,
    );
  });
  return { errorCode: fencedErrorFor(outcome, version, 2), producerId, producerEpoch };
});
