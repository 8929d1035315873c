import { isIP } from "node:net";
import {
  AndFilter,
  Client,
  type Entry,
  EqualityFilter,
  type Filter,
  FilterParser,
  InvalidCredentialsError,
  OrFilter,
} from "ldapts";
import pTimeout from "p-timeout";
import { refusal } from "@/lib/contract/errors";
import type { Identity } from "./directory-users";

const TIMEOUT_MS = 10_000;
/** Of OpenLDAP and of Active Directory. A name may go to a newcomer, who must not revive the leaver's tokens. */
const LASTING_IDS = ["entryUUID", "objectGUID"];

export interface LdapSettings {
  url: string;
  startTls: boolean;
  ca: string | undefined;
  /** Searches are anonymous without it. */
  account: { dn: string; password: string } | undefined;
  base: string;
  groupBase: string;
  userAttribute: string;
  userFilter: string | undefined;
}

/** A filter object carries its value as bytes, so no name can change what is searched for. */
const equals = (attribute: string, value: string) => new EqualityFilter({ attribute, value });

/** The server spells an attribute's name its own way. */
const valuesOf = (entry: Entry, attribute: string) =>
  Object.entries(entry).flatMap(([key, values]) =>
    key.toLowerCase() === attribute.toLowerCase() ? [values].flat().map(String) : [],
  );

/** Finds a user's entry and groups, and checks a password by binding as that entry. */
export class Ldap {
  readonly #userFilters: Filter[];

  /** Throws if the user filter is malformed. */
  constructor(
    private readonly settings: LdapSettings,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#userFilters = settings.userFilter ? [FilterParser.parseString(settings.userFilter)] : [];
  }

  /** Null when the name or the password is wrong. */
  async verify(name: string, password: string): Promise<Identity | null> {
    // A bind with no password is anonymous, and succeeds.
    if (name === "" || password === "") return null;
    return this.#connected(async (client) => {
      const found = await this.#find(client, name);
      if (!found) return null;
      try {
        await client.bind(found.dn, password);
        return found.identity;
      } catch (error) {
        if (error instanceof InvalidCredentialsError) return null;
        throw error;
      }
    });
  }

  /** Whom each name stands for now. */
  identitiesOf(names: string[]): Promise<Map<string, Identity | undefined>> {
    return this.#connected(async (client) => {
      const identities = new Map<string, Identity | undefined>();
      for (const name of names) identities.set(name, (await this.#find(client, name))?.identity);
      return identities;
    });
  }

  async #find(client: Client, typed: string) {
    const { base, groupBase, userAttribute } = this.settings;
    const filter = new AndFilter({ filters: [equals(userAttribute, typed), ...this.#userFilters] });
    const attributes = [userAttribute, ...LASTING_IDS];
    const search = { filter, attributes, explicitBufferAttributes: LASTING_IDS };
    const [entry, another] = (await client.search(base, search)).searchEntries;
    // The directory's own spelling, so that another way to type a name cannot get round a disabled account.
    const name = entry && valuesOf(entry, userAttribute).sort()[0];
    if (!entry || another || !name) return null;

    const { dn } = entry;
    const filters = [equals("member", dn), equals("uniqueMember", dn), equals("memberUid", name)];
    const groups = await client.search(groupBase, {
      filter: new OrFilter({ filters }),
      attributes: ["cn"],
      paged: true,
    });
    // A `cn` that reads as a DN would claim the mapping of that other group.
    const namesOf = (group: Entry) => [...valuesOf(group, "cn").filter((cn) => !cn.includes("=")), group.dn];
    const memberships = groups.searchEntries.flatMap(namesOf).sort();
    const lasting = LASTING_IDS.map((attribute) => entry[attribute]).find(Buffer.isBuffer);
    const id = lasting?.toString("hex") ?? name.toLowerCase();
    return { dn, identity: { source: "ldap", id, name, memberships } satisfies Identity };
  }

  async #connected<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const { url, startTls, ca, account } = this.settings;
    const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
    const tls = { ca, host, servername: isIP(host) ? undefined : host };
    const tlsOptions = url.startsWith("ldaps:") ? tls : undefined;
    const client = new Client({ url, tlsOptions, timeout: TIMEOUT_MS, connectTimeout: TIMEOUT_MS });
    try {
      if (startTls) await pTimeout(client.startTLS(tls), { milliseconds: TIMEOUT_MS });
      if (account) await client.bind(account.dn, account.password);
      return await work(client);
    } catch (error) {
      this.onError(error);
      throw refusal("DIRECTORY_UNAVAILABLE");
    } finally {
      void client.unbind().catch(() => undefined);
    }
  }
}
