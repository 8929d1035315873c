import { AclOperation, AclPatternType, AclPermission, AclResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Acl } from "../controller/metadata";
import { Refusal } from "../refusal";

export const CLUSTER_NAME = "kafka-cluster";

export interface AclFilter {
  resourceTypeFilter: number;
  resourceNameFilter: string | null;
  patternTypeFilter: number;
  principalFilter: string | null;
  hostFilter: string | null;
  operation: number;
  permissionType: number;
}

export const aclKey = (acl: Acl) =>
  JSON.stringify([
    acl.resourceType,
    acl.patternType,
    acl.resourceName,
    acl.principal,
    acl.host,
    acl.operation,
    acl.permissionType,
  ]);

export const coversName = ({ patternType, resourceName }: Acl, name: string) =>
  patternType === AclPatternType.Prefixed
    ? name.startsWith(resourceName)
    : resourceName === name || resourceName === "*";

const isAmong = (values: Record<string, number>, value: number) => Object.values(values).includes(value);

function refuseIf(isWrong: boolean, message: string): void {
  if (isWrong) throw new Refusal(ErrorCode.InvalidRequest, message);
}

export function checkAcl(acl: Acl): void {
  const { resourceType, resourceName, patternType, operation, permissionType } = acl;
  refuseIf(
    !isAmong(AclResourceType, resourceType) || resourceType === AclResourceType.Any,
    "Invalid resource type",
  );
  refuseIf(
    patternType !== AclPatternType.Literal && patternType !== AclPatternType.Prefixed,
    "Invalid pattern type",
  );
  refuseIf(!isAmong(AclOperation, operation) || operation === AclOperation.Any, "Invalid operation");
  refuseIf(
    permissionType !== AclPermission.Allow && permissionType !== AclPermission.Deny,
    "Invalid permission type",
  );
  refuseIf(resourceName === "", "The resource needs a name");
  refuseIf(
    resourceType === AclResourceType.Cluster && resourceName !== CLUSTER_NAME,
    `The cluster's name is ${CLUSTER_NAME}`,
  );
  refuseIf(!acl.principal.includes(":"), "A principal looks like User:NAME");
}

export function matchingAcls(acls: Iterable<Acl>, filter: AclFilter): Acl[] {
  const {
    resourceTypeFilter,
    resourceNameFilter: name,
    patternTypeFilter,
    operation,
    permissionType,
  } = filter;
  refuseIf(
    !isAmong(AclResourceType, resourceTypeFilter) ||
      !isAmong(AclPatternType, patternTypeFilter) ||
      !isAmong(AclOperation, operation) ||
      !isAmong(AclPermission, permissionType),
    "The filter holds an unknown value",
  );
  const matchesPattern = (acl: Acl) =>
    patternTypeFilter === AclPatternType.Match
      ? name === null || coversName(acl, name)
      : (patternTypeFilter === AclPatternType.Any || patternTypeFilter === acl.patternType) &&
        (name ?? acl.resourceName) === acl.resourceName;
  return [...acls].filter(
    (acl) =>
      (resourceTypeFilter === AclResourceType.Any || resourceTypeFilter === acl.resourceType) &&
      matchesPattern(acl) &&
      (filter.principalFilter ?? acl.principal) === acl.principal &&
      (filter.hostFilter ?? acl.host) === acl.host &&
      (operation === AclOperation.Any || operation === acl.operation) &&
      (permissionType === AclPermission.Any || permissionType === acl.permissionType),
  );
}
