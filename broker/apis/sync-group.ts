import { SyncGroup } from "@/lib/wire/messages";
import { syncFailure } from "../groups/classic-members";
import { outcomeOf } from "../refusal";
import { defineHandler } from "./handler";

/** Members get their assignments once the leader's are on disk. */
export const syncGroup = defineHandler(SyncGroup, async (request, { groups }, { rights }) => {
  try {
    rights.demand("Read", "Group", request.groupId);
    return await groups.classic(request.groupId).sync(request);
  } catch (error) {
    return syncFailure(outcomeOf(error).errorCode);
  }
});
