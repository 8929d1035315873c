import { ErrorCode } from "@/lib/wire/errors";
import { DescribeTransactions } from "@/lib/wire/messages";
import { attempt, Refusal } from "../refusal";
import { uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";

const UNDESCRIBED = {
  transactionState: "",
  transactionTimeoutMs: 0,
  transactionStartTimeMs: 0n,
  producerId: 0n,
  producerEpoch: 0,
  topics: [],
};

/** Topics that the client may not describe are left out. */
export const describeTransactions = defineHandler(
  DescribeTransactions,
  ({ transactionalIds }, { transactions }, { rights }) => {
    const describe = (id: string) => {
      rights.demand("Describe", "TransactionalId", id);
      if (id === "") throw new Refusal(ErrorCode.InvalidRequest);
      transactions.log.logOf(id);
      const transaction = transactions.transactions.get(id);
      if (!transaction) throw new Refusal(ErrorCode.TransactionalIdNotFound);
      return {
        transactionState: transaction.state,
        transactionTimeoutMs: transaction.timeoutMs,
        transactionStartTimeMs: BigInt(transaction.startedAtMs),
        producerId: transaction.producerId,
        producerEpoch: transaction.producerEpoch,
        topics: [...transaction.partitions]
          .filter(([topic]) => rights.may("Describe", "Topic", topic))
          .map(([topic, partitions]) => ({ topic, partitions: [...partitions] })),
      };
    };
    return {
      transactionStates: uniqueBy(transactionalIds).map((id) => ({
        transactionalId: id,
        ...UNDESCRIBED,
        ...attempt(() => describe(id)),
      })),
    };
  },
);
