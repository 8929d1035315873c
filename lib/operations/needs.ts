import type { Need } from "@/lib/contract/access";
import type { OperationMeta } from "@/lib/contract/operation";
import type { Role } from "@/lib/contract/roles";

const nameIn = (value: unknown) => (typeof value === "string" ? value : undefined);

/** What a call needs, by its operation's declaration and its validated input. */
export function needOf(meta: OperationMeta & { role: Role }, path: string | undefined, input: unknown): Need {
  const { role, content, resource, scoped } = meta;
  // A cluster's own definition, or a rule that names one, reaches beyond that cluster.
  if (!path?.startsWith("/clusters/{cluster}")) return { role, content, anyPart: scoped };
  const fields = Object(input);
  const [cluster, topic, group] = [fields.cluster, nameIn(fields.topic), nameIn(fields.group)];
  // An ACL may name a topic too, and is a matter of the whole cluster all the same.
  const isAboutOne =
    (resource === "topic" && topic !== undefined) || (resource === "group" && group !== undefined);
  return isAboutOne || scoped
    ? { role, content, cluster, topic, group, anyPart: scoped }
    : { role, content, cluster };
}
