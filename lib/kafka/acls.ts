import type { Acl } from "@/lib/wire/acls";
import { AclOperation, AclPatternType, AclPermission, AclResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { CreateAcls, DeleteAcls, DescribeAcls } from "@/lib/wire/messages";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";
import { sendToController } from "./topics";

/** Null on a cluster that has no authorizer. */
export async function listAcls(client: KafkaClient): Promise<Acl[] | null> {
  const answer = await client.sendToAny(DescribeAcls, {
    resourceTypeFilter: AclResourceType.Any,
    patternTypeFilter: AclPatternType.Any,
    operation: AclOperation.Any,
    permissionType: AclPermission.Any,
  });
  if (answer.errorCode === ErrorCode.SecurityDisabled) return null;
  throwIfFailed(answer);
  return answer.resources.flatMap(({ acls, ...resource }) => acls.map((acl) => ({ ...resource, ...acl })));
}

export async function createAcls(client: KafkaClient, acls: Acl[]): Promise<void> {
  const creations = acls.map((acl) => ({ ...acl, resourcePatternType: acl.patternType }));
  (await sendToController(client, CreateAcls, { creations })).results.forEach(throwIfFailed);
}

/** Every field of each filter is given, so it matches that one ACL and no other. */
export async function deleteAcls(client: KafkaClient, acls: Acl[]): Promise<void> {
  const filters = acls.map((acl) => ({
    resourceTypeFilter: acl.resourceType,
    resourceNameFilter: acl.resourceName,
    patternTypeFilter: acl.patternType,
    principalFilter: acl.principal,
    hostFilter: acl.host,
    operation: acl.operation,
    permissionType: acl.permissionType,
  }));
  for (const result of (await sendToController(client, DeleteAcls, { filters })).filterResults) {
    throwIfFailed(result);
    result.matchingAcls.forEach(throwIfFailed);
  }
}
