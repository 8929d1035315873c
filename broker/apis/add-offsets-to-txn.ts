import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { AddOffsetsToTxn } from "@/lib/wire/messages";
import { attemptAsync, Refusal } from "../refusal";
import { fencedErrorFor } from "./fencing";
import { defineHandler } from "./handler";

/** Adds the group's partition of the offsets topic, which a producer may be the first to need. */
export const addOffsetsToTxn = defineHandler(
  AddOffsetsToTxn,
  async (request, { transactions, groups, topics }, { rights, version }) => {
    const { transactionalId, groupId } = request;
    const outcome = await attemptAsync(async () => {
      rights.demand("Write", "TransactionalId", transactionalId);
      rights.demand("Read", "Group", groupId);
      if (transactionalId === "") throw new Refusal(ErrorCode.InvalidRequest);
      await topics.ensure([{ name: OFFSETS_TOPIC }]);
      const partitions = [groups.log.partitionOf(groupId)];
      await transactions.addPartitions(transactionalId, request, [{ name: OFFSETS_TOPIC, partitions }], 0);
    });
    return { errorCode: fencedErrorFor(outcome, version, 2) };
  },
);
