import { DeleteAcls } from "@/lib/wire/messages";
import { SUCCESS } from "../refusal";
import { aclKey, matchingAcls } from "../security/acls";
import { demandAclAccess } from "./acl-access";
import { defineHandler } from "./handler";

/** Each filter reports what it removed. */
export const deleteAcls = defineHandler(DeleteAcls, async ({ filters }, broker, call) => {
  const results = await broker.controller.changeEach(filters, (filter, draft) => {
    demandAclAccess(broker, call, "Alter");
    const acls = matchingAcls(broker.metadata.acl.values(), filter);
    for (const acl of acls) draft.put("acl", aclKey(acl), null);
    return { matchingAcls: acls.map((acl) => ({ ...acl, ...SUCCESS })) };
  });
  return { filterResults: results.map((result) => ({ matchingAcls: [], ...result })) };
});
