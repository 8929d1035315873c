import { ErrorCode } from "@/lib/wire/errors";
import { LeaveGroup } from "@/lib/wire/messages";
import { attempt, Refusal } from "../refusal";
import { defineHandler } from "./handler";

const FIRST_BATCHED_VERSION = 3;

/** Each member leaves or fails alone. Before version 3 there is one, and its error is the request's. */
export const leaveGroup = defineHandler(
  LeaveGroup,
  ({ groupId, memberId, members }, { groups }, { rights, version }) =>
    attempt(() => {
      rights.demand("Read", "Group", groupId);
      if (groupId === "") throw new Refusal(ErrorCode.InvalidGroupId);
      groups.find(groupId);
      const leave = (id: string, instanceId: string | null) => groups.classic(groupId).leave(id, instanceId);
      if (version < FIRST_BATCHED_VERSION) leave(memberId, null);
      return {
        members: members.map((member) => ({
          ...member,
          ...attempt(() => leave(member.memberId, member.groupInstanceId)),
        })),
      };
    }),
);
