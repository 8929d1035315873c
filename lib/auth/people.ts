import type { Accounts } from "./accounts";
import type { Credentials } from "./credentials";
import type { DirectoryUsers } from "./directory-users";
import type { Ldap } from "./ldap";
import type { Oidc } from "./oidc";
import type { SignInLimiter } from "./sign-in-limiter";
import type { Tokens } from "./tokens";

/** The services that know who someone is. */
export interface People {
  accounts: Accounts;
  directoryUsers: DirectoryUsers;
  credentials: Credentials;
  tokens: Tokens;
  signInLimiter: SignInLimiter;
  /** Null unless it is set up, as is `ldap`. */
  oidc: Oidc | null;
  ldap: Ldap | null;
}
