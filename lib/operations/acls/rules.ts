import type { AclRight, AclRule } from "@/lib/contract/acls";
import { ACL_OPERATIONS, ACL_RESOURCES, OPERATIONS_ON } from "@/lib/contract/acls-rules";
import { type Acl, judge, namesPrincipal } from "@/lib/wire/acls";
import { AclOperation, AclPatternType, AclPermission, AclResourceType } from "@/lib/wire/enums";

export const toAcls = (rules: AclRule[]): Acl[] =>
  rules.flatMap((rule) =>
    rule.operations.map((operation) => ({
      resourceType: AclResourceType[rule.resourceType],
      resourceName: rule.resourceName,
      patternType: AclPatternType[rule.patternType],
      principal: rule.principal,
      host: rule.host,
      operation: AclOperation[operation],
      permissionType: AclPermission[rule.permission],
    })),
  );

function groupBy(acls: Acl[], keyOf: (acl: Acl) => unknown[]): Map<string, [Acl, ...Acl[]]> {
  const groups = new Map<string, [Acl, ...Acl[]]>();
  for (const acl of acls) {
    const key = JSON.stringify(keyOf(acl));
    if (!groups.get(key)?.push(acl)) groups.set(key, [acl]);
  }
  return groups;
}

const patternOf = (acl: Acl) => [acl.resourceType, acl.resourceName, acl.patternType];

/** Undefined for a kind of resource that is newer than Osprey. */
function resourceOf({ resourceType: type, patternType, resourceName }: Acl) {
  const resourceType = ACL_RESOURCES.find((name) => AclResourceType[name] === type);
  const pattern = patternType === AclPatternType.Prefixed ? "Prefixed" : "Literal";
  return resourceType && ({ resourceType, patternType: pattern, resourceName } as const);
}

export function toRules(acls: Acl[]): AclRule[] {
  const groups = groupBy(acls, (acl) => [...patternOf(acl), acl.principal, acl.host, acl.permissionType]);
  return [...groups.values()].flatMap((group): AclRule | [] => {
    const [{ principal, host, permissionType }] = group;
    const resource = resourceOf(group[0]);
    const operations = ACL_OPERATIONS.filter((name) =>
      group.some((acl) => acl.operation === AclOperation[name]),
    );
    const permission = permissionType === AclPermission.Allow ? "Allow" : "Deny";
    return resource ? { principal, host, permission, ...resource, operations } : [];
  });
}

/** The other patterns that hold for every name that this one stands for. */
function widerPatterns({ resourceType, resourceName: name, patternType }: Acl) {
  if (patternType === AclPatternType.Literal && name === "*") return [];
  const prefixes = Array.from({ length: name.length }, (_, end) => name.slice(0, end + 1));
  return [
    [resourceType, "*", AclPatternType.Literal],
    ...prefixes.map((prefix) => [resourceType, prefix, AclPatternType.Prefixed]),
  ];
}

/** A row for each pattern and host that the principal's ACLs name. A narrower row is an exception to a wider one. */
export function rightsOf(all: Acl[], principal: string): AclRight[] {
  const acls = all.filter((acl) => namesPrincipal(acl, principal));
  const byPattern = groupBy(acls, patternOf);
  const patterns = [...byPattern].sort(([a], [b]) => (a < b ? -1 : 1));
  return patterns.flatMap(([, own]) => {
    const resource = resourceOf(own[0]);
    if (!resource) return [];
    const covering = own.concat(
      widerPatterns(own[0]).flatMap((pattern) => byPattern.get(JSON.stringify(pattern)) ?? []),
    );
    return [...new Set(covering.map(({ host }) => host))].sort().map((host) => {
      const having = (verdict: ReturnType<typeof judge>) =>
        OPERATIONS_ON[resource.resourceType].filter(
          (name) => judge(covering, { principal, host }, name) === verdict,
        );
      return { ...resource, host, allowed: having("allowed"), denied: having("denied") };
    });
  });
}
