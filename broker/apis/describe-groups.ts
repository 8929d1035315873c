import { ErrorCode } from "@/lib/wire/errors";
import { DescribeGroups } from "@/lib/wire/messages";
import { metadataFor, NO_BYTES } from "../groups/classic-members";
import { attempt } from "../refusal";
import { uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";

const FIRST_VERSION_WITH_NOT_FOUND = 6;
const UNDESCRIBED = { groupState: "", protocolType: "", protocolData: "", members: [] };

/** Subscriptions and assignments show only while the group is stable. A KIP-848 group counts as dead. */
export const describeGroups = defineHandler(DescribeGroups, (request, { groups }, { rights, version }) => {
  const describe = (groupId: string) => {
    rights.demand("Describe", "Group", groupId);
    const group = groups.find(groupId);
    if (group?.type !== "classic" && version >= FIRST_VERSION_WITH_NOT_FOUND) {
      return {
        groupState: "Dead",
        errorCode: ErrorCode.GroupIdNotFound,
        errorMessage: "There is no such classic group",
      };
    }
    const authorizedOperations = rights.operationBits(request.includeAuthorizedOperations, "Group", groupId);
    if (group?.type !== "classic") return { groupState: "Dead", authorizedOperations };
    const isStable = group.state === "Stable";
    return {
      groupState: group.state,
      protocolType: group.protocolType,
      protocolData: (isStable && group.protocolName) || "",
      members: group.members.list().map((member) => ({
        ...member,
        memberMetadata: isStable ? metadataFor(member, group.protocolName) : NO_BYTES,
        memberAssignment: isStable ? member.assignment : NO_BYTES,
      })),
      authorizedOperations,
    };
  };
  return {
    groups: uniqueBy(request.groups).map((groupId) =>
      Object.assign(
        { groupId },
        UNDESCRIBED,
        attempt(() => describe(groupId)),
      ),
    ),
  };
});
