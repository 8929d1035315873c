import type { AclRule } from "@/lib/contract/acls";
import { grantsOf } from "@/lib/contract/acls-rules";
import { refusal } from "@/lib/contract/errors";
import { paginate } from "@/lib/contract/paginate";
import { createAcls, deleteAcls, listAcls } from "@/lib/kafka/acls";
import type { KafkaClient } from "@/lib/kafka/client";
import { untilVisible } from "@/lib/kafka/patience";
import { aclKey } from "@/lib/wire/acls";
import type { AuditingContext } from "../clusters/live";
import { withCluster } from "../clusters/live";
import { operations } from "../implement";
import { rightsOf, toAcls, toRules } from "./rules";

async function readEnabled(client: KafkaClient) {
  const acls = await listAcls(client);
  if (!acls) throw refusal("ACLS_OFF");
  return acls;
}

const list = operations.acls.list.handler(async ({ input, context }) => {
  const acls = await withCluster(context, input, listAcls);
  const resourceOf = (rule: AclRule) => `${rule.resourceType} ${rule.resourceName}`;
  const nameOf = (rule: AclRule) => `${rule.principal} ${resourceOf(rule)} ${rule.permission} ${rule.host}`;
  const { rows, total } = paginate(toRules(acls ?? []), input, nameOf, {
    principal: ({ principal }) => principal,
    resource: resourceOf,
  });
  return { items: rows, total, enabled: acls !== null };
});

const rights = operations.acls.rights.handler(async ({ input, context }) => {
  const items = rightsOf(await withCluster(context, input, readEnabled), input.principal);
  return { items, total: items.length };
});

/** Makes the rules present or absent, and gives those that were not so before. */
const change = (
  context: AuditingContext,
  input: { cluster: string; rules: AclRule[]; dryRun?: boolean },
  present: boolean,
) =>
  withCluster(context, input, async (client) => {
    const asked = toAcls(input.rules);
    async function readOutstanding() {
      const held = new Set((await readEnabled(client)).map(aclKey));
      return asked.filter((acl) => held.has(aclKey(acl)) !== present);
    }
    const rules = toRules(await readOutstanding());
    if (input.dryRun || rules.length === 0) return { rules };
    context.noteInAudit(present ? { before: [], after: rules } : { before: rules, after: [] });
    await (present ? createAcls : deleteAcls)(client, toAcls(rules));
    await untilVisible(async () => (await readOutstanding()).length === 0);
    return { rules };
  });

const grant = operations.acls.grant.handler(({ input, context }) => {
  const { principal, host, preset, group = "" } = input;
  const problem =
    (preset !== "producer" && !group && "group: name the group.id or application.id") ||
    (preset === "producer" && group && "group: a producer has none") ||
    (preset !== "producer" &&
      input.transactionalId &&
      "transactionalId: only the producer preset takes one") ||
    (preset !== "streams" &&
      input.outputTopics.length > 0 &&
      "outputTopics: only the streams preset takes them");
  if (problem) throw refusal("INVALID_INPUT", { problem });
  const rules = grantsOf({ ...input, group }).map(
    (each): AclRule => ({ principal, host, permission: "Allow", ...each }),
  );
  return change(context, { ...input, rules }, true);
});

export const acls = {
  list,
  rights,
  create: operations.acls.create.handler(({ input, context }) => change(context, input, true)),
  grant,
  delete: operations.acls.delete.handler(({ input, context }) => change(context, input, false)),
};
