import { DeleteGroups } from "@/lib/wire/messages";
import { attemptAsync } from "../refusal";
import { defineHandler } from "./handler";

/** Each group succeeds or fails alone, so one that is still in use does not stop the rest. */
export const deleteGroups = defineHandler(DeleteGroups, async ({ groupsNames }, { groups }, { rights }) => {
  const remove = async (groupId: string) => {
    rights.demand("Delete", "Group", groupId);
    groups.delete(groupId);
    await groups.log.durable(groupId);
  };
  const results = Array.from(new Set(groupsNames), async (groupId) => ({
    groupId,
    ...(await attemptAsync(() => remove(groupId))),
  }));
  return { results: await Promise.all(results) };
});
