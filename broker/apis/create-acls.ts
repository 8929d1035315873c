import { CreateAcls } from "@/lib/wire/messages";
import { aclKey, checkAcl } from "../security/acls";
import { demandAclAccess } from "./acl-access";
import { defineHandler } from "./handler";

/** An ACL that exists already is no error. They are enforced by the time this answers. */
export const createAcls = defineHandler(CreateAcls, async ({ creations }, broker, call) => ({
  results: await broker.controller.changeEach(
    creations,
    ({ resourcePatternType: patternType, ...creation }, draft) => {
      demandAclAccess(broker, call, "Alter");
      const acl = { ...creation, patternType };
      checkAcl(acl);
      draft.put("acl", aclKey(acl), acl);
    },
  ),
}));
