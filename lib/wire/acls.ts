import { AclOperation, AclPatternType, AclPermission } from "./enums";

// The rules of Kafka's standard authorizer, which the broker enforces and the dashboard explains.

export interface Acl {
  resourceType: number;
  resourceName: string;
  patternType: number;
  principal: string;
  host: string;
  operation: number;
  permissionType: number;
}

export type Operation = keyof typeof AclOperation;

export interface Identity {
  /** As ACLs name it: `User:NAME`. */
  principal: string;
  host: string;
}

export const CLUSTER_NAME = "kafka-cluster";

/** Whoever may change or use a thing may also look at it. */
const IMPLIED_BY: Partial<Record<Operation, number[]>> = {
  Describe: [AclOperation.Read, AclOperation.Write, AclOperation.Delete, AclOperation.Alter],
  DescribeConfigs: [AclOperation.AlterConfigs],
};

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

export const namesPrincipal = (acl: Acl, principal: string) =>
  acl.principal === principal || acl.principal === "User:*";

function applies(acl: Acl, { principal, host }: Identity, operation: Operation): boolean {
  if (!namesPrincipal(acl, principal) || (acl.host !== host && acl.host !== "*")) return false;
  if (acl.operation === AclOperation.All || acl.operation === AclOperation[operation]) return true;
  return (
    acl.permissionType === AclPermission.Allow && (IMPLIED_BY[operation]?.includes(acl.operation) ?? false)
  );
}

/** What the ACLs that cover one resource say, if anything. A denial beats any permission. */
export function judge(
  acls: Acl[],
  identity: Identity,
  operation: Operation,
): "allowed" | "denied" | undefined {
  const applying = acls.filter((acl) => applies(acl, identity, operation));
  if (applying.length === 0) return undefined;
  return applying.every(({ permissionType }) => permissionType === AclPermission.Allow)
    ? "allowed"
    : "denied";
}
