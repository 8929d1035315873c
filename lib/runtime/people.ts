import { readFileSync } from "node:fs";
import type { Logger } from "pino";
import { StartError } from "@/broker/start-error";
import { Accounts } from "@/lib/auth/accounts";
import { Credentials } from "@/lib/auth/credentials";
import { DirectoryUsers } from "@/lib/auth/directory-users";
import type { People } from "@/lib/auth/people";
import type { Sealer } from "@/lib/auth/sealer";
import { SignInLimiter } from "@/lib/auth/sign-in-limiter";
import { Tokens } from "@/lib/auth/tokens";
import { isRefusal } from "@/lib/contract/errors";
import { SIGN_IN_PATH } from "@/lib/contract/paths";
import { BackgroundJob } from "@/lib/db/background-job";
import type { Database } from "@/lib/db/database";
import { followLdap } from "@/lib/operations/auth/follow-ldap";
import type { OnStop } from "./lifetime";
import type { SettingName } from "./settings/catalogue";
import type { Settings } from "./settings/load";
import { isLoopback } from "./settings/values";

interface Options {
  settings: Settings;
  dataDir: string;
  /** Where users reach the dashboard. */
  url: string;
  log: Logger;
  onStop: OnStop;
}

function required(value: string | undefined, what: string, by: SettingName): string {
  if (!value) throw new StartError(`--${by} also needs ${what}.`);
  return value;
}

/** A half-written set-up would otherwise start, and offer no way in. */
function refuseStrays({ given }: Settings, prefix: string, main: SettingName): null {
  const stray = [...given].find((name) => name.startsWith(prefix));
  if (stray) throw new StartError(`--${stray} also needs --${main}.`);
  return null;
}

/** Only the words: an error's own fields may hold what was sent. */
const reporter = (log: Logger, what: string) => (error: unknown) => {
  const { message, cause } = error as Error;
  log.error(`Could not ask ${what}: ${message}${cause instanceof Error ? ` (${cause.message})` : ""}`);
};

async function startOidc({ settings, url, log }: Options, sealer: Sealer) {
  const issuer = settings["oidc-issuer"];
  if (!issuer) return refuseStrays(settings, "oidc-", "oidc-issuer");
  const oidc = {
    issuer,
    clientId: required(settings["oidc-client-id"], "--oidc-client-id", "oidc-issuer"),
    clientSecret: process.env.OSPREY_OIDC_CLIENT_SECRET,
    scopes: settings["oidc-scopes"],
    groupsClaim: settings["oidc-groups-claim"],
    redirectUri: url + SIGN_IN_PATH,
  };
  return new (await import("@/lib/auth/oidc")).Oidc(oidc, sealer, reporter(log, "the OIDC provider"));
}

async function startLdap({ settings, log }: Options) {
  const { "ldap-url": url, "ldap-bind-dn": dn, "ldap-ca": caFile } = settings;
  if (!url) return refuseStrays(settings, "ldap-", "ldap-url");
  const base = required(settings["ldap-base"], "--ldap-base", "ldap-url");
  const password = dn && required(process.env.OSPREY_LDAP_PASSWORD, "OSPREY_LDAP_PASSWORD", "ldap-bind-dn");
  const plain = settings["ldap-no-tls"] || (isLoopback(new URL(url)) && !caFile);
  const { Ldap } = await import("@/lib/auth/ldap");
  try {
    const ldap = {
      url,
      startTls: url.startsWith("ldap:") && !plain,
      ca: caFile && readFileSync(caFile, "utf8"),
      account: dn && password ? { dn, password } : undefined,
      base,
      groupBase: settings["ldap-group-base"] ?? base,
      userAttribute: settings["ldap-user-attribute"],
      userFilter: settings["ldap-user-filter"],
    };
    return new Ldap(ldap, reporter(log, "the LDAP directory"));
  } catch (error) {
    throw new StartError(`Check --ldap-ca and --ldap-user-filter: ${(error as Error).message}`);
  }
}

/** The OIDC and LDAP libraries load only where they are set up. */
export async function startPeople(options: Options, database: Database, sealer: Sealer): Promise<People> {
  const { settings, log, onStop } = options;
  const people = {
    accounts: new Accounts(database, options.dataDir),
    directoryUsers: new DirectoryUsers(database),
    credentials: new Credentials(database),
    tokens: new Tokens(database),
    signInLimiter: new SignInLimiter(),
    oidc: await startOidc(options, sealer),
    ldap: await startLdap(options),
  };
  if (people.ldap) {
    // The directory's own failures are logged where they happen.
    const onError = (err: unknown) =>
      isRefusal(err) || log.warn({ err }, "Could not follow the LDAP directory");
    const job = new BackgroundJob(() => followLdap({ ...people, database, log }), onError);
    const timer = setInterval(() => job.request(), settings["ldap-refresh"]).unref();
    onStop(() => clearInterval(timer));
  }
  return people;
}
