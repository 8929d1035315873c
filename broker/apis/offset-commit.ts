import { ErrorCode } from "@/lib/wire/errors";
import { OffsetCommit } from "@/lib/wire/messages";
import { outcomeOf } from "../refusal";
import { CommitBatch } from "./commits";
import { defineHandler } from "./handler";

const FIRST_VERSION_WITH = { groupNotFound: 9, topicIds: 10 };

/** A group that has no members takes commits from anyone, which is how admins reset its offsets. */
export const offsetCommit = defineHandler(
  OffsetCommit,
  async (request, broker, call) => {
    const batch = new CommitBatch(request, broker, call, call.version >= FIRST_VERSION_WITH.topicIds);
    try {
      call.rights.demand("Read", "Group", request.groupId);
      const knowsNotFound = call.version >= FIRST_VERSION_WITH.groupNotFound;
      if (!batch.isEmpty)
        await batch.write(knowsNotFound ? ErrorCode.GroupIdNotFound : ErrorCode.IllegalGeneration);
    } catch (error) {
      batch.fail(outcomeOf(error).errorCode);
    }
    return { topics: batch.topics };
  },
  { isPipelined: true },
);
