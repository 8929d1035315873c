import { account } from "./en/account";
import { acls } from "./en/acls";
import { alertChannels } from "./en/alert-channels";
import { alertRules } from "./en/alert-rules";
import { alerts, silences } from "./en/alerts";
import { audit } from "./en/audit";
import { brokers } from "./en/brokers";
import { charts } from "./en/charts";
import { common, table } from "./en/common";
import { configHelp } from "./en/config-help";
import { configs } from "./en/configs";
import { connections } from "./en/connections";
import { connectors } from "./en/connectors";
import { errors } from "./en/errors";
import { groups } from "./en/groups";
import { health, quorum } from "./en/health";
import { lag } from "./en/lag";
import { masking } from "./en/masking";
import { messages as messageBrowser } from "./en/messages";
import { offsets } from "./en/offsets";
import { demo, overview } from "./en/overview";
import { quotas } from "./en/quotas";
import { reassignments } from "./en/reassignments";
import { reference } from "./en/reference";
import { schemas } from "./en/schemas";
import { scramUsers } from "./en/scram-users";
import { shell } from "./en/shell";
import { sql } from "./en/sql";
import { tokens } from "./en/tokens";
import { topics } from "./en/topics";
import { transactions } from "./en/transactions";
import { transfers } from "./en/transfers";
import { users } from "./en/users";

export const LOCALE = "en";

export const messages = {
  account,
  alertChannels,
  alertRules,
  alerts,
  brokers,
  charts,
  common,
  configHelp,
  configs,
  connections,
  demo,
  errors,
  groups,
  health,
  lag,
  overview,
  quorum,
  reassignments,
  reference,
  shell,
  silences,
  table,
  topics,
  messages: messageBrowser,
  masking,
  transfers,
  sql,
  schemas,
  connectors,
  offsets,
  acls,
  scramUsers,
  quotas,
  transactions,
  users,
  tokens,
  audit,
};

/** Makes a missing key, or a missing parameter of a sentence, a type error. */
declare module "next-intl" {
  interface AppConfig {
    Locale: typeof LOCALE;
    Messages: typeof messages;
  }
}
