// Kafka's words for ACLs, and the presets. Apart from the schemas, so that a page need not load those.

export const ACL_OPERATIONS = [
  "All",
  "Read",
  "Write",
  "Create",
  "Delete",
  "Alter",
  "Describe",
  "ClusterAction",
  "DescribeConfigs",
  "AlterConfigs",
  "IdempotentWrite",
  "CreateTokens",
  "DescribeTokens",
  "TwoPhaseCommit",
] as const;
export type AclOperation = (typeof ACL_OPERATIONS)[number];

/** What each kind of resource can be asked for, besides `All`. */
export const OPERATIONS_ON = {
  Topic: ["Read", "Write", "Create", "Delete", "Alter", "Describe", "DescribeConfigs", "AlterConfigs"],
  Group: ["Read", "Delete", "Describe", "DescribeConfigs", "AlterConfigs"],
  Cluster: [
    "Create",
    "Alter",
    "Describe",
    "ClusterAction",
    "DescribeConfigs",
    "AlterConfigs",
    "IdempotentWrite",
  ],
  TransactionalId: ["Write", "Describe", "TwoPhaseCommit"],
  DelegationToken: ["Describe"],
  User: ["CreateTokens", "DescribeTokens"],
} satisfies Record<string, AclOperation[]>;
export type AclResource = keyof typeof OPERATIONS_ON;
export const ACL_RESOURCES = Object.keys(OPERATIONS_ON) as AclResource[];

export const CLUSTER_RESOURCE_NAME = "kafka-cluster";

export const PRINCIPAL = /^[^:\s]+:.+$/;
export const ACL_PRESETS = ["producer", "consumer", "streams"] as const;

export interface AclGrant {
  resourceType: AclResource;
  patternType: "Literal" | "Prefixed";
  resourceName: string;
  operations: AclOperation[];
}

/** Kafka would take `orders-*` for one odd name and match nothing. Here it is the prefix that was meant. */
export function grantOn(resourceType: AclResource, name: string, operations: AclOperation[]): AclGrant {
  return name.length > 1 && name.endsWith("*")
    ? { resourceType, patternType: "Prefixed", resourceName: name.slice(0, -1), operations }
    : { resourceType, patternType: "Literal", resourceName: name, operations };
}

export interface AclPreset {
  preset: (typeof ACL_PRESETS)[number];
  topics: string[];
  /** A Streams application's id is its group. */
  group: string;
  transactionalId?: string | undefined;
  outputTopics: string[];
}

const onTopics = (names: string[], ...operations: AclOperation[]) =>
  [...new Set(names)].map((name) => grantOn("Topic", name, operations));

/** The first two are what `kafka-acls --producer` and `--consumer` give. */
export function grantsOf(wanted: AclPreset): AclGrant[] {
  switch (wanted.preset) {
    case "producer":
      return [
        ...onTopics(wanted.topics, "Write", "Create", "Describe"),
        ...(wanted.transactionalId
          ? [grantOn("TransactionalId", wanted.transactionalId, ["Write", "Describe"])]
          : []),
      ];
    case "consumer":
      return [...onTopics(wanted.topics, "Read", "Describe"), grantOn("Group", wanted.group, ["Read"])];
    case "streams": {
      // With the hyphen, so that `orders` gains nothing on the topics of `orders2`.
      const own = `${wanted.group}-*`;
      return [
        ...onTopics(wanted.topics, "Read", "Describe"),
        ...onTopics(wanted.outputTopics, "Write", "Describe"),
        ...onTopics([own], "Read", "Write", "Create", "Delete", "Describe", "DescribeConfigs"),
        grantOn("Group", wanted.group, ["Read", "Describe"]),
        grantOn("TransactionalId", own, ["Write", "Describe"]),
      ];
    }
  }
}

/** A bare name is a user's. So is a certificate's, whose `CN=…` may hold a colon further on. */
export function asPrincipal(typed: string): string | undefined {
  const name = typed.trim().replace(/^user:\s*/i, "User:");
  const principal = /^\w+:/.test(name) ? name : `User:${name}`;
  return PRINCIPAL.test(principal) ? principal : undefined;
}
