import { DescribeAcls } from "@/lib/wire/messages";
import type { Acl } from "../controller/metadata";
import { attempt } from "../refusal";
import { matchingAcls } from "../security/acls";
import { groupBy } from "../system/maps";
import { demandAclAccess } from "./acl-access";
import { defineHandler } from "./handler";

/** ACLs come grouped by their resource pattern. */
export const describeAcls = defineHandler(DescribeAcls, (filter, broker, call) => ({
  resources: [],
  ...attempt(() => {
    demandAclAccess(broker, call, "Describe");
    const matching = matchingAcls(broker.metadata.acl.values(), filter);
    const byResource = groupBy(
      matching,
      (acl) => `${acl.resourceType}/${acl.patternType}/${acl.resourceName}`,
    );
    return { resources: Array.from(byResource.values(), (acls) => ({ ...(acls[0] as Acl), acls })) };
  }),
}));
