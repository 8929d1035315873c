import {
  type ClusterSettings,
  changesDestination,
  clusterSettings,
  inUse,
  LOGIN_FIELDS,
  SECRETS,
} from "@/lib/contract/cluster-settings";
import { refusal } from "@/lib/contract/errors";
import { parseAddresses } from "@/lib/kafka/address";
import { type Security, SecurityError, securityOf } from "@/lib/kafka/security/settings";

const invalid = (problem: string) => refusal("INVALID_INPUT", { problem });

/** Fills in the stored secrets that an edit leaves out, unless they would then go somewhere new. */
export function withStoredSecrets(edited: ClusterSettings, stored: ClusterSettings): ClusterSettings {
  const kept = SECRETS.filter((name) => edited[name] === undefined);
  const merged = inUse({ ...edited, ...Object.fromEntries(kept.map((name) => [name, stored[name]])) });
  // What we trust is sent nowhere.
  const credentials = kept.filter((name) => merged[name] !== undefined && !name.startsWith("trustStore"));
  const diverted = credentials.filter((name) => changesDestination(name, stored, edited));
  if (diverted.length > 0) throw refusal("SECRETS_NEEDED", { secrets: diverted.join(", ") });
  return merged;
}

function checkLogin(settings: ClusterSettings) {
  const { mechanism = "NONE", awsAccessKeyId, awsSecretAccessKey, awsProfile, awsRoleArn } = settings;
  const missing = LOGIN_FIELDS[mechanism].needed.filter((name) => !settings[name]);
  if (missing.length > 0) throw invalid(`${mechanism} needs ${missing.join(" and ")}.`);
  if (!/^(\s*[a-z]+=[ -+\--~]+(,|$))*$/i.test(settings.extensions ?? "")) {
    throw invalid("extensions must be NAME=VALUE pairs with commas between.");
  }
  if (mechanism !== "AWS_MSK_IAM") return;
  if (!settings.tls) throw invalid("AWS_MSK_IAM needs TLS.");
  if (!awsAccessKeyId !== !awsSecretAccessKey)
    throw invalid("An AWS access key needs its id and its secret.");
  if ([awsAccessKeyId, awsProfile, awsRoleArn].filter(Boolean).length > 1) {
    throw invalid("Give only one of an AWS access key, a profile and a role.");
  }
}

/** Checks all that can be checked without the network, and opens the stores. */
export function prepare(given: ClusterSettings): { settings: ClusterSettings; security: Security } {
  const { data, error } = clusterSettings.safeParse(given);
  if (!data) throw invalid(`${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}`);
  const settings = inUse(data);
  try {
    parseAddresses(settings.bootstrapServers);
    if (settings.zookeeper) parseAddresses(settings.zookeeper);
  } catch (error) {
    throw invalid((error as Error).message);
  }
  checkLogin(settings);
  try {
    return { settings, security: securityOf(settings) };
  } catch (error) {
    throw error instanceof SecurityError ? invalid(error.message) : error;
  }
}
