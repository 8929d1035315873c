import type { Need } from "./access";
import { exactPattern, RULE_TYPES, type RuleType } from "./alert-types";

/** What it takes to see an alert. One that sums topics, or is about a broker, is a matter of the whole cluster. */
export function needOfAlert({
  type,
  cluster,
  name,
}: {
  type: RuleType;
  cluster: string;
  name: string;
}): Need {
  const { kind } = RULE_TYPES[type];
  if (type === "cluster-unreachable") return { cluster, anyPart: true };
  if (kind === "group") return { cluster, group: name };
  return kind === "topic" && name !== "" ? { cluster, topic: name } : { cluster };
}

/** The one name that a pattern matches, if it matches just one. */
function onlyNameOf(patterns: string) {
  const name = patterns.replace(/\\(.)/gs, "$1");
  return exactPattern(name) === patterns ? name : undefined;
}

/**
 * What it takes to cover every alert that a rule's or a silence's patterns can match. A narrowed grant does only
 * where they name one cluster and, with a type that tells a topic from a group, one of those.
 */
export function needOfPatterns(
  { clusters, names }: { clusters: string; names: string },
  type?: RuleType,
): Need {
  const [cluster, name] = [onlyNameOf(clusters), onlyNameOf(names)];
  if (cluster === undefined) return {};
  if (name === undefined || type === undefined || type === "cluster-unreachable") return { cluster };
  return needOfAlert({ type, cluster, name });
}
