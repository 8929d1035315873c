import { MAX_BROKERS } from "@/broker/options";
import {
  addressRange,
  cluster,
  duration,
  forCluster,
  hostName,
  issuerUrl,
  keyAndValue,
  ldapUrl,
  oneOf,
  port,
  siteUrl,
  text,
  wholeNumber,
  yesOrNo,
} from "./values";

export interface Definition {
  help: string;
  read: (value: string) => unknown;
  /** The flag's argument; a switch has none. */
  argument?: string;
  /** Read like a value that was given. */
  fallback?: string;
  /** May be given several times. */
  many?: true;
  /** In a file, relative to that file. */
  path?: true;
}

/** Each setting is a flag, an OSPREY_* variable and a key of the YAML file. */
export const SETTINGS = {
  config: { argument: "FILE", read: text, help: "a YAML file with any of these settings" },
  "data-dir": {
    argument: "DIR",
    read: text,
    path: true,
    fallback: ".osprey",
    help: "where all data is kept",
  },
  ephemeral: { read: yesOrNo, help: "use a temporary data folder and keep nothing" },
  host: { argument: "HOST", read: text, fallback: "127.0.0.1", help: "the dashboard's listening address" },
  port: { argument: "PORT", read: port, fallback: "8048", help: "the dashboard's port" },
  "public-url": {
    argument: "URL",
    read: siteUrl,
    help: "the dashboard's address for users, as behind a proxy",
  },
  "allowed-host": { argument: "NAME", read: hostName, many: true, help: "another host name to answer under" },
  "trusted-proxy": {
    argument: "ADDRESS",
    read: addressRange,
    many: true,
    help: "a proxy whose X-Forwarded-For is believed, such as 127.0.0.1 or 10.0.0.0/8",
  },
  "oidc-issuer": { argument: "URL", read: issuerUrl, help: "an OpenID Connect provider to sign in with" },
  "oidc-client-id": { argument: "ID", read: text, help: "Osprey's client id there" },
  "oidc-scopes": {
    argument: "SCOPES",
    read: text,
    help: "the scopes to ask for (default: openid profile email, and groups if offered)",
  },
  "oidc-groups-claim": {
    argument: "CLAIM",
    read: text,
    fallback: "groups",
    help: "the claim that lists a user's groups",
  },
  "ldap-url": { argument: "URL", read: ldapUrl, help: "an LDAP directory to check passwords against" },
  "ldap-base": { argument: "DN", read: text, help: "where its users are" },
  "ldap-group-base": { argument: "DN", read: text, help: "where its groups are (default: --ldap-base)" },
  "ldap-bind-dn": { argument: "DN", read: text, help: "the account that Osprey searches it with" },
  "ldap-user-attribute": {
    argument: "NAME",
    read: text,
    fallback: "uid",
    help: "the attribute that holds a user's name",
  },
  "ldap-user-filter": { argument: "FILTER", read: text, help: "what else a user's entry must match" },
  "ldap-ca": { argument: "FILE", read: text, path: true, help: "the authority of its certificate, as PEM" },
  "ldap-refresh": {
    argument: "TIME",
    read: duration("1s", "1d"),
    fallback: "1min",
    help: "how often its users' groups are read again",
  },
  "ldap-no-tls": { read: yesOrNo, help: "send passwords to an ldap:// address without StartTLS" },
  "no-pages": { read: yesOrNo, help: "serve REST and /metrics only" },
  "broker-host": {
    argument: "HOST",
    read: text,
    fallback: "127.0.0.1",
    help: "the broker's listening address",
  },
  "broker-port": { argument: "PORT", read: port, fallback: "9092", help: "the broker's port" },
  brokers: {
    argument: "N",
    read: wholeNumber(1, MAX_BROKERS),
    fallback: "1",
    help: "how many brokers to run",
  },
  "broker-config": { argument: "FILE", read: text, path: true, help: "a Kafka server.properties file" },
  set: { argument: "KEY=VALUE", read: keyAndValue, many: true, help: "one of Kafka's broker settings" },
  "no-broker": { read: yesOrNo, help: "do not start the embedded broker" },
  cluster: { argument: "NAME=HOST:PORT", read: cluster, many: true, help: "a Kafka cluster to watch" },
  "client-config": {
    argument: "NAME=FILE",
    read: forCluster("FILE"),
    many: true,
    path: true,
    help: "a client.properties with a cluster's TLS and SASL settings",
  },
  "read-only": { argument: "NAME", read: text, many: true, help: "a cluster that Osprey must not change" },
  "metrics-url": {
    argument: "NAME=URL",
    read: forCluster("URL"),
    many: true,
    help: "a cluster's JMX exporters; {host} and {id} stand for each broker's",
  },
  zookeeper: {
    argument: "NAME=HOST:PORT",
    read: forCluster("HOST:PORT"),
    many: true,
    help: "a cluster's ZooKeeper ensemble",
  },
  "schema-registry": {
    argument: "NAME=URL",
    read: forCluster("URL"),
    many: true,
    help: "a cluster's schema registry",
  },
  connect: {
    argument: "NAME=URL",
    read: forCluster("URL"),
    many: true,
    help: "a cluster's Kafka Connect workers",
  },
  demo: { read: yesOrNo, help: "run example producers and consumers on the embedded broker" },
  "sample-interval": {
    argument: "TIME",
    read: duration("100ms", "1min"),
    fallback: "5s",
    help: "how often each cluster is sampled",
  },
  "history-retention": {
    argument: "TIME",
    read: duration("1d", "400d"),
    fallback: "30d",
    help: "how long charts and resolved alerts are kept",
  },
  "log-level": {
    argument: "LEVEL",
    read: oneOf("debug", "info", "warn", "error"),
    fallback: "info",
    help: "debug, info, warn or error",
  },
} as const satisfies Record<string, Definition>;

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

type ValueOf<Setting extends Definition> = Setting extends { many: true }
  ? ReturnType<Setting["read"]>[]
  : ReturnType<Setting["read"]> | (Setting extends { fallback: string } ? never : undefined);
export type SettingValues = { [Name in SettingName]: ValueOf<(typeof SETTINGS)[Name]> };

/** A value as it was written, and its place, for error messages. */
export interface Entry {
  value: string;
  source: string;
}
export type Entries = Partial<Record<SettingName, Entry[]>>;
