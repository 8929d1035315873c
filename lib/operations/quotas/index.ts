import { isDeepStrictEqual } from "node:util";
import { refusal } from "@/lib/contract/errors";
import { paginate } from "@/lib/contract/paginate";
import { QUOTA_KEYS } from "@/lib/contract/quotas-keys";
import { untilVisible } from "@/lib/kafka/patience";
import { alterQuota, listQuotas, type QuotaEntity } from "@/lib/kafka/quotas";
import { withCluster } from "../clusters/live";
import { operations } from "../implement";

const partsOf = ({ user, clientId, ip }: QuotaEntity) => [user, clientId, ip];

const nameOf = (entity: QuotaEntity) =>
  partsOf(entity)
    .map((name) => (name === null ? "<default>" : name))
    .join(" ")
    .trim();

const list = operations.quotas.list.handler(async ({ input, context }) => {
  const all = (await withCluster(context, input, listQuotas)).map(({ entity, limits }) => ({
    ...entity,
    limits,
  }));
  const { rows, total } = paginate(all, input, nameOf, { name: nameOf });
  return { items: rows, total };
});

const update = operations.quotas.update.handler(({ input, context }) =>
  withCluster(context, input, async (client) => {
    const { user, clientId, ip, set, remove } = input;
    const both = remove.find((key) => key in set);
    const problem =
      (partsOf(input).every((name) => name === undefined) && "name a user, a clientId or an ip") ||
      (both && `${both} cannot be both set and removed`);
    if (problem) throw refusal("INVALID_INPUT", { problem });

    const read = async () =>
      (await listQuotas(client)).find(({ entity }) => isDeepStrictEqual(partsOf(entity), partsOf(input)))
        ?.limits ?? {};
    const before = await read();
    const after = { ...before, ...set };
    for (const key of remove) delete after[key];
    const changes = QUOTA_KEYS.filter((key) => before[key] !== after[key]);
    context.noteInAudit({ before, after });
    if (changes.length > 0) {
      await alterQuota(
        client,
        input,
        changes.map((key) => [key, after[key] ?? null]),
      );
      await untilVisible(async () => isDeepStrictEqual(await read(), after));
    }
    return { user, clientId, ip, limits: after };
  }),
);

export const quotas = { list, update };
