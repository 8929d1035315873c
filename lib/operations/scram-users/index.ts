import { isDeepStrictEqual } from "node:util";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { paginate } from "@/lib/contract/paginate";
import type { ScramMechanismName } from "@/lib/contract/scram-users";
import { untilVisible } from "@/lib/kafka/patience";
import { deleteScramCredential, listScramUsers, setScramCredential } from "@/lib/kafka/scram-users";
import { SCRAM_MECHANISMS } from "@/lib/wire/scram";
import type { AuditingContext } from "../clusters/live";
import { withCluster } from "../clusters/live";
import { operations } from "../implement";

const list = operations.scramUsers.list.handler(async ({ input, context }) => {
  const users = await withCluster(context, input, listScramUsers);
  const { rows, total } = paginate(users, input, ({ name }) => name, { name: ({ name }) => name });
  return { items: rows, total };
});

interface Wanted {
  cluster: string;
  scramUser: string;
  password: string;
  iterations: number;
  /** By default those that the user has. */
  mechanisms?: ScramMechanismName[] | undefined;
}

/** Leaves the user with these mechanisms and no other, so that no old password goes on working. */
const replaceCredentials = (context: AuditingContext, wanted: Wanted, isNew: boolean) =>
  withCluster(context, wanted, async (client) => {
    const { scramUser: name, password, iterations } = wanted;
    const read = async () =>
      (await listScramUsers(client)).find((user) => user.name === name)?.credentials ?? [];
    const before = await read();
    const held = before.map(({ mechanism }) => mechanism);
    if (isNew !== (held.length === 0)) {
      throw refusal(isNew ? "SCRAM_USER_EXISTS" : "SCRAM_USER_NOT_FOUND", { user: name });
    }
    const kept = SCRAM_MECHANISMS.filter((mechanism) => (wanted.mechanisms ?? held).includes(mechanism.name));
    const after = kept.map((mechanism) => ({ mechanism: mechanism.name, iterations }));
    context.noteInAudit({ before, after });
    for (const mechanism of kept) await setScramCredential(client, mechanism, { name, password, iterations });
    for (const mechanism of SCRAM_MECHANISMS) {
      if (held.includes(mechanism.name) && !kept.includes(mechanism))
        await deleteScramCredential(client, mechanism, name);
    }
    await untilVisible(async () => isDeepStrictEqual(await read(), after));
    return DONE;
  });

export const scramUsers = {
  list,
  create: operations.scramUsers.create.handler(({ input, context }) =>
    replaceCredentials(context, input, true),
  ),
  setPassword: operations.scramUsers.setPassword.handler(({ input, context }) =>
    replaceCredentials(context, input, false),
  ),
  delete: operations.scramUsers.delete.handler(({ input, context }) =>
    replaceCredentials(context, { ...input, mechanisms: [], password: "", iterations: 0 }, false),
  ),
};
