import { account } from "./account";
import { acls } from "./acls";
import { alertChannels } from "./alert-channels";
import { alertRules } from "./alert-rules";
import { alerts, silences } from "./alerts";
import { audit } from "./audit";
import { brokers } from "./brokers";
import { charts } from "./charts";
import { common, table } from "./common";
import { configHelp } from "./config-help";
import { configs } from "./configs";
import { connections } from "./connections";
import { connectors } from "./connectors";
import { errors } from "./errors";
import { groups } from "./groups";
import { health, quorum } from "./health";
import { lag } from "./lag";
import { masking } from "./masking";
import { messages as messageBrowser } from "./messages";
import { offsets } from "./offsets";
import { demo, overview } from "./overview";
import { palette } from "./palette";
import { quotas } from "./quotas";
import { reassignments } from "./reassignments";
import { reference } from "./reference";
import { schemas } from "./schemas";
import { scramUsers } from "./scram-users";
import { shell } from "./shell";
import { sql } from "./sql";
import { tokens } from "./tokens";
import { topics } from "./topics";
import { transactions } from "./transactions";
import { transfers } from "./transfers";
import { users } from "./users";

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
  palette,
};
