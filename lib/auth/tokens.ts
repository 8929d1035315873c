import type { Grant } from "@/lib/contract/access";
import type { Token } from "@/lib/contract/tokens";
import type { Client, Database } from "@/lib/db/database";
import { hashOf, newSecret } from "./secrets";

const ID_LENGTH = 16;

type Row = Awaited<ReturnType<Client["apiToken"]["create"]>>;

export const tokenIdOf = (secretHash: string) => secretHash.slice(0, ID_LENGTH);

const toToken = ({ secretHash, grants, ...row }: Row): Token => ({
  id: tokenIdOf(secretHash),
  ...row,
  grants: JSON.parse(grants),
});

interface NewToken extends Pick<Token, "name" | "owner" | "expiresAt"> {
  grants: Grant[];
}

/** API tokens, of which only a hash is kept. */
export class Tokens {
  constructor(private readonly database: Database) {}

  async create({ grants, ...token }: NewToken) {
    const secret = `osprey_${newSecret()}`;
    const data = {
      ...token,
      secretHash: hashOf(secret),
      grants: JSON.stringify(grants),
      createdAt: Date.now(),
    };
    return { secret, token: toToken(await this.database.run((db) => db.apiToken.create({ data }))) };
  }

  /** Everyone's, unless an owner is named. */
  async list(owner?: string): Promise<Token[]> {
    return (await this.database.run((db) => db.apiToken.findMany({ where: { owner } }))).map(toToken);
  }

  /** Takes a token that was listed, since its id is matched as a prefix. */
  async revoke({ id }: Token) {
    await this.database.run((db) => db.apiToken.deleteMany({ where: { secretHash: { startsWith: id } } }));
  }

  async findBySecret(secret: string): Promise<Token | null> {
    const row = await this.database.run((db) =>
      db.apiToken.findUnique({ where: { secretHash: hashOf(secret) } }),
    );
    return row && toToken(row);
  }
}

/** As the audit log names it. */
export const callerNameOf = ({ name, owner }: Pick<Token, "name" | "owner">) =>
  owner === null ? `token:${name}` : `${owner} (token:${name})`;
