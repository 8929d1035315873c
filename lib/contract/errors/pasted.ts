/** What can be wrong with a client.properties, EFAK's file or a connector's settings. */
export const PASTED_ERRORS = {
  NOT_UTF8: [400, "The file is not UTF-8 text. Save it as UTF-8."],
  VALUE_QUOTED: [400, "Take the quotes off {key}: in this format they are part of the value."],
  MECHANISM_MISSING: [400, "sasl.mechanism is missing. Kafka then takes Kerberos, which Osprey lacks."],
  MECHANISM_UNKNOWN: [400, "sasl.mechanism must be one of {mechanisms}."],
  JAAS_UNREADABLE: [
    400,
    'sasl.jaas.config needs username="…" and password="…" in straight quotes, on one line or on lines that end in \\.',
  ],
  PROTOCOL_UNKNOWN: [400, "The security protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL."],
  PROTOCOL_MISSING: [400, "security.protocol is missing, so the sasl and ssl settings would have no effect."],
  CONFIG_PROVIDERS: [400, "Osprey runs no config.providers. Put the values themselves in their place."],
  NOT_CLIENT_PROPERTIES: [
    400,
    "There is no bootstrap.servers or security.protocol in it. Is it a client.properties?",
  ],
  NOT_EFAK_PROPERTIES: [
    400,
    "It has no efak.zk.cluster.alias with cluster names. Is it a system-config.properties?",
  ],
  NOT_A_BOOLEAN: [400, "{key} must be true or false."],
  NOT_JSON: [400, "It starts like JSON, but is none: {detail}"],
  NESTED_SETTING: [400, "{key} must be a string: Connect has no lists and no nested settings."],
  CONNECTOR_CLASS_MISSING: [400, "There is no connector.class in it."],
} as const;
