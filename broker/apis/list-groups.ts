import { ErrorCode } from "@/lib/wire/errors";
import { ListGroups } from "@/lib/wire/messages";
import { defineHandler } from "./handler";

/** Whoever may not describe the cluster sees the groups that it may describe. Filters ignore case. */
export const listGroups = defineHandler(
  ListGroups,
  ({ statesFilter, typesFilter }, { groups }, { rights }) => {
    const passes = (filter: string[], value: string) =>
      filter.length === 0 || filter.some((wanted) => wanted.trim().toLowerCase() === value.toLowerCase());
    const seesAll = rights.may("Describe", "Cluster");
    return {
      errorCode: groups.log.isLoading ? ErrorCode.CoordinatorLoadInProgress : ErrorCode.None,
      groups: [...groups.groups.values()]
        .filter(({ id }) => seesAll || rights.may("Describe", "Group", id))
        .map(({ id, protocolType, state, type }) => ({
          groupId: id,
          protocolType,
          groupState: state,
          groupType: type,
        }))
        .filter(
          ({ groupState, groupType }) => passes(statesFilter, groupState) && passes(typesFilter, groupType),
        ),
    };
  },
);
