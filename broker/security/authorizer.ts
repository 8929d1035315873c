import { AclOperation, AclPatternType, AclPermission, AclResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Configs } from "../config/configs";
import type { Acl, Metadata } from "../controller/metadata";
import { Refusal } from "../refusal";
import { groupBy } from "../system/maps";
import { CLUSTER_NAME, coversName } from "./acls";

export type Operation = keyof typeof AclOperation;
export type Resource = "Topic" | "Group" | "Cluster" | "TransactionalId";

export interface Identity {
  /** As ACLs name it: `User:NAME`. */
  principal: string;
  host: string;
}

/** Whoever may change or use a thing may also look at it. */
const IMPLIED_BY: Partial<Record<Operation, number[]>> = {
  Describe: [AclOperation.Read, AclOperation.Write, AclOperation.Delete, AclOperation.Alter],
  DescribeConfigs: [AclOperation.AlterConfigs],
};

const OPERATIONS_ON: Record<Exclude<Resource, "TransactionalId">, Operation[]> = {
  Topic: ["Read", "Write", "Create", "Describe", "Delete", "Alter", "DescribeConfigs", "AlterConfigs"],
  Group: ["Read", "Describe", "Delete", "DescribeConfigs", "AlterConfigs"],
  Cluster: [
    "Create",
    "ClusterAction",
    "DescribeConfigs",
    "AlterConfigs",
    "IdempotentWrite",
    "Alter",
    "Describe",
  ],
};

const NOT_REQUESTED = -(2 ** 31);

/** Kafka's standard authorizer: a matching denial beats any permission, and no permission means no. */
export class Authorizer {
  readonly isEnabled: boolean;
  private readonly superUsers: Set<string>;
  private readonly allowsWithoutAcl: boolean;
  /** Literal names each have a list; wildcards and prefixes share one for each resource type. */
  private index?: Map<string, Acl[]>;

  constructor(
    configs: Configs,
    private readonly metadata: Metadata,
  ) {
    this.isEnabled = configs.text("authorizer.class.name") !== "";
    this.superUsers = new Set(
      configs
        .text("super.users")
        .split(";")
        .map((name) => name.trim()),
    );
    this.allowsWithoutAcl = configs.flag("allow.everyone.if.no.acl.found");
    metadata.watch("acl", () => {
      this.index = undefined;
    });
  }

  allows(identity: Identity, operation: Operation, resource: Resource, name: string): boolean {
    if (!this.isEnabled || this.superUsers.has(identity.principal)) return true;
    this.index ??= groupBy(this.metadata.acl.values(), ({ resourceType, patternType, resourceName }) =>
      patternType === AclPatternType.Literal && resourceName !== "*"
        ? `${resourceType}/${resourceName}`
        : `${resourceType}`,
    );
    const type = AclResourceType[resource];
    const patterns = this.index.get(`${type}`)?.filter((acl) => coversName(acl, name)) ?? [];
    const acls = [...(this.index.get(`${type}/${name}`) ?? []), ...patterns];
    if (acls.length === 0) return this.allowsWithoutAcl;
    const applying = acls.filter((acl) => applies(acl, identity, operation));
    return (
      applying.length > 0 && applying.every(({ permissionType }) => permissionType === AclPermission.Allow)
    );
  }

  /** An idempotent producer needs no right of its own if it may write anywhere. */
  allowsWritingSomeTopic(identity: Identity): boolean {
    const names = [...this.metadata.acl.values()].flatMap((acl) =>
      acl.resourceType === AclResourceType.Topic ? acl.resourceName : [],
    );
    return ["", ...names].some((name) => this.allows(identity, "Write", "Topic", name));
  }
}

function applies(acl: Acl, { principal, host }: Identity, operation: Operation): boolean {
  if (acl.principal !== principal && acl.principal !== "User:*") return false;
  if (acl.host !== host && acl.host !== "*") return false;
  if (acl.operation === AclOperation.All || acl.operation === AclOperation[operation]) return true;
  return (
    acl.permissionType === AclPermission.Allow && (IMPLIED_BY[operation]?.includes(acl.operation) ?? false)
  );
}

/** What one client may do. */
export class Rights {
  constructor(
    private readonly authorizer: Authorizer,
    private readonly identity: Identity,
  ) {}

  may(operation: Operation, resource: Resource, name = CLUSTER_NAME): boolean {
    return this.authorizer.allows(this.identity, operation, resource, name);
  }

  demand(operation: Operation, resource: Resource, name = CLUSTER_NAME): void {
    if (this.may(operation, resource, name)) return;
    throw new Refusal(
      ErrorCode[`${resource}AuthorizationFailed`],
      `${this.identity.principal} may not ${operation} ${name}`,
    );
  }

  /** A bit for each operation that is allowed, if the request asked for them. */
  operationBits(isRequested: boolean, resource: keyof typeof OPERATIONS_ON, name = CLUSTER_NAME): number {
    if (!isRequested) return NOT_REQUESTED;
    if (resource === "Cluster" && !this.may("Describe", resource)) return 0;
    const allowed = OPERATIONS_ON[resource].filter((operation) => this.may(operation, resource, name));
    return allowed.reduce((bits, operation) => bits | (1 << AclOperation[operation]), 0);
  }
}
