import { ErrorCode } from "@/lib/wire/errors";
import { JoinGroup } from "@/lib/wire/messages";
import { ClassicGroup } from "../groups/classic-group";
import { joinClassic } from "../groups/classic-join";
import { joinFailure } from "../groups/classic-members";
import { attempt, outcomeOf, Refusal } from "../refusal";
import { defineHandler } from "./handler";

/** Each is compared with those of every other member. */
const MAX_PROTOCOLS = 100;

/** The reply comes when the rebalance's first phase is over. */
export const joinGroup = defineHandler(JoinGroup, async (request, { groups, configs }, call) => {
  const { groupId, memberId, sessionTimeoutMs } = request;
  try {
    if (!call.rights.may("Read", "Group", groupId))
      return joinFailure(ErrorCode.GroupAuthorizationFailed, "");
    if (request.protocols.length > MAX_PROTOCOLS) throw new Refusal(ErrorCode.InconsistentGroupProtocol);
    if (groupId === "") throw new Refusal(ErrorCode.InvalidGroupId);
    if (
      sessionTimeoutMs < configs.number("group.min.session.timeout.ms") ||
      sessionTimeoutMs > configs.number("group.max.session.timeout.ms")
    ) {
      throw new Refusal(ErrorCode.InvalidSessionTimeout);
    }
    if (memberId !== "" && !groups.find(groupId)) throw new Refusal(ErrorCode.UnknownMemberId);
    const group = groups.forClassicJoin(groupId);
    if (group instanceof ClassicGroup) return await joinClassic(group, request, call);
    const reply = { ...joinFailure(ErrorCode.None, ""), ...attempt(() => group.join(request, call)) };
    await groups.log.durable(groupId);
    return reply;
  } catch (error) {
    return joinFailure(outcomeOf(error).errorCode, memberId);
  }
});
