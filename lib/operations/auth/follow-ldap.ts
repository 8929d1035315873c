import { isDeepStrictEqual } from "node:util";
import { keyOf } from "@/lib/auth/directory-users";
import { AuditTrail } from "../audit";
import type { Services } from "../context";

type Needed = Pick<Services, "ldap" | "directoryUsers" | "credentials" | "database" | "log">;

const META = { resource: "user", audit: { action: "user.follow-directory" } } as const;

/** Reads the groups of LDAP's users again, so that someone who leaves loses their sessions' and tokens' rights. */
export async function followLdap(services: Needed) {
  const { ldap, directoryUsers, credentials } = services;
  const users = await directoryUsers.active("ldap");
  if (!ldap || users.length === 0) return;
  const current = await ldap.identitiesOf(users.map(({ directoryName }) => directoryName));
  for (const { name, directoryName, identity, memberships: before } of users) {
    const found = current.get(directoryName);
    const after = found && keyOf(found) === identity ? found.memberships : [];
    if (isDeepStrictEqual(before, after)) continue;
    const trail = new AuditTrail({ services, actor: null, address: "directory" }, META, [], { user: name });
    trail.note({ before, after });
    await trail.begin();
    await directoryUsers.setMemberships("ldap", name, after);
    await credentials.review(({ user }) => user === name);
    await trail.end("OK");
  }
}
