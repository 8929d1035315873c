import { compilePatterns } from "./patterns";
import { hasRole, ROLES, type Role } from "./roles";

/** A role on the clusters, topics and groups that its patterns match. Several grants add up. */
export interface Grant {
  role: Role;
  /** May read the messages of those topics. */
  content: boolean;
  clusters: string;
  topics: string;
  groups: string;
}

/**
 * What a call asks for. With no topic and no group it asks for the whole cluster,
 * and with no cluster for the whole of Osprey.
 */
export interface Need {
  /** Viewer by default. */
  role?: Role | undefined;
  content?: boolean | undefined;
  cluster?: string | undefined;
  topic?: string | undefined;
  group?: string | undefined;
  /** Any part of what is left unnamed is enough, as for a list that shows only that part. */
  anyPart?: boolean | undefined;
}

export const EVERYTHING = "*";
export const SCOPES = ["clusters", "topics", "groups"] as const;

export function fullGrant(role: Role, content: boolean): Grant {
  return { role, content, clusters: EVERYTHING, topics: EVERYTHING, groups: EVERYTHING };
}

/** Undefined stands for every name. */
function matcherOf(patterns: string): (name: string | undefined) => boolean {
  if (patterns === EVERYTHING) return () => true;
  const matches = compilePatterns(patterns);
  return (name) => name !== undefined && matches(name);
}

function compile(grant: Grant) {
  const [hasCluster, hasTopic, hasGroup] = [
    matcherOf(grant.clusters),
    matcherOf(grant.topics),
    matcherOf(grant.groups),
  ];
  return ({ role = "viewer", content, cluster, topic, group, anyPart }: Need) => {
    if (!hasRole(grant.role, role) || (content && !grant.content)) return false;
    if (cluster === undefined && anyPart) return true;
    if (!hasCluster(cluster)) return false;
    if (topic !== undefined) return hasTopic(topic);
    if (group !== undefined) return hasGroup(group);
    return anyPart || (hasTopic(undefined) && hasGroup(undefined));
  };
}

const includes = (outer: Grant, inner: Grant) =>
  hasRole(outer.role, inner.role) &&
  (outer.content || !inner.content) &&
  SCOPES.every((scope) => outer[scope] === EVERYTHING || outer[scope] === inner[scope]);

/** What someone may do: what every one of the lists allows. A personal token has its own list and its owner's. */
export class Access {
  /** Equal for callers with the same rights. */
  readonly key: string;
  readonly #lists: ((need: Need) => boolean)[][];

  constructor(readonly lists: readonly [Grant[], ...Grant[][]]) {
    this.key = JSON.stringify(lists);
    this.#lists = lists.map((grants) => grants.map(compile));
  }

  /** The role on the topic, the role on the group and the content may each come from another grant. */
  allows(need: Need): boolean {
    const { role, content, topic, group, ...place } = need;
    if (topic !== undefined && group !== undefined) {
      return this.allows({ ...place, role, content, topic }) && this.allows({ ...place, role, group });
    }
    if (content && role)
      return this.allows({ ...need, role: undefined }) && this.allows({ ...need, content: false });
    return this.#lists.every((grants) => grants.some((covers) => covers(need)));
  }

  /** The highest role that is held on anything. */
  get role(): Role | undefined {
    return ROLES.findLast((role) => this.allows({ role, anyPart: true }));
  }

  /** Errs towards false: patterns are compared as text. */
  keeps(earlier: Access): boolean {
    return this.lists.every((grants, index) =>
      earlier.lists[index]?.every((old) => grants.some((grant) => includes(grant, old))),
    );
  }

  /** Why a need is refused, as an error's code and parameters. */
  denialOf(need: Need) {
    if (this.allows(need)) return undefined;
    const { role = "viewer", cluster, topic, group, anyPart } = need;
    if (!this.allows({ role, anyPart: true })) return { code: "FORBIDDEN", parameters: { role } } as const;
    if (this.allows({ ...need, content: false })) {
      return topic === undefined
        ? ({ code: "CONTENT_FORBIDDEN", parameters: {} } as const)
        : ({ code: "TOPIC_CONTENT_FORBIDDEN", parameters: { topic } } as const);
    }
    if (topic !== undefined && !this.allows({ role, cluster, topic })) {
      return { code: "TOPIC_OUT_OF_SCOPE", parameters: { role, topic } } as const;
    }
    if (group !== undefined) return { code: "GROUP_OUT_OF_SCOPE", parameters: { role, group } } as const;
    if (cluster === undefined) return { code: "OSPREY_OUT_OF_SCOPE", parameters: { role } } as const;
    const code = anyPart ? "CLUSTER_OUT_OF_SCOPE" : "WHOLE_CLUSTER_OUT_OF_SCOPE";
    return { code, parameters: { role, cluster } } as const;
  }
}
