import { Access } from "@/lib/contract/access";
import { refusal } from "@/lib/contract/errors";
import type { Source, User } from "@/lib/contract/users";
import type { Client, Database } from "@/lib/db/database";

export const ADMIN = "admin";

export type Transaction = Pick<Client, "user" | "session" | "apiToken" | "groupMapping">;
type Row = Awaited<ReturnType<Client["user"]["create"]>>;

export const toUser = ({ name, source, grants, disabled, memberships, signedInAt }: Row): User => ({
  name,
  source: source as Source,
  grants: JSON.parse(grants),
  disabled,
  memberships: JSON.parse(memberships ?? "[]"),
  signedInAt,
});

/** Changes to users take turns, also between instances, so that none works from what another is replacing. */
export function inTurn<Result>(
  database: Database,
  work: (db: Transaction) => Promise<Result>,
): Promise<Result> {
  return database.run((client) =>
    client.$transaction(
      async (db) => {
        await db.$executeRaw`UPDATE Milestone SET id = id WHERE id = 'people'`;
        return work(db);
      },
      { maxWait: 30_000, timeout: 60_000 },
    ),
  );
}

async function hasAdmin(db: Transaction) {
  const where = { disabled: false, grants: { contains: '"admin"' } };
  const users = await db.user.findMany({ where, select: { grants: true } });
  return users.some(({ grants }) => new Access([JSON.parse(grants)]).allows({ role: "admin" }));
}

/** Like `inTurn`, and undone if it takes away the last user who can manage the others. */
export function keepingAnAdmin<Result>(database: Database, work: (db: Transaction) => Promise<Result>) {
  return inTurn(database, async (db) => {
    const hadOne = await hasAdmin(db);
    const result = await work(db);
    if (hadOne && !(await hasAdmin(db))) throw refusal("LAST_ADMIN");
    return result;
  });
}
