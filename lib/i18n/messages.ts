import { account } from "./en/account";
import { alertChannels } from "./en/alert-channels";
import { alertRules } from "./en/alert-rules";
import { alerts, silences } from "./en/alerts";
import { brokers } from "./en/brokers";
import { charts } from "./en/charts";
import { common, table } from "./en/common";
import { configHelp } from "./en/config-help";
import { configs } from "./en/configs";
import { connections } from "./en/connections";
import { errors } from "./en/errors";
import { groups } from "./en/groups";
import { health, quorum } from "./en/health";
import { lag } from "./en/lag";
import { demo, overview } from "./en/overview";
import { reassignments } from "./en/reassignments";
import { shell } from "./en/shell";
import { topics } from "./en/topics";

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
  shell,
  silences,
  table,
  topics,
};

/** Makes a missing key, or a missing parameter of a sentence, a type error. */
declare module "next-intl" {
  interface AppConfig {
    Locale: typeof LOCALE;
    Messages: typeof messages;
  }
}
