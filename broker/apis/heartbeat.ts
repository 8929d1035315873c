import { Heartbeat } from "@/lib/wire/messages";
import { attempt } from "../refusal";
import { defineHandler } from "./handler";

/** During a rebalance it keeps the session alive too, and its error tells the member to join. */
export const heartbeat = defineHandler(
  Heartbeat,
  ({ groupId, memberId, groupInstanceId, generationId }, { groups }, { rights }) =>
    attempt(() => {
      rights.demand("Read", "Group", groupId);
      groups.classic(groupId).heartbeat(memberId, groupInstanceId, generationId);
    }),
);
