export const CLUSTER_ERRORS = {
  CLUSTER_NOT_FOUND: [404, "There is no cluster named {cluster}."],
  CLUSTER_UNREACHABLE: [503, "The cluster {cluster} is not answering. {detail}"],
  CLUSTER_EXISTS: [409, "A cluster named {cluster} exists already."],
  CLUSTER_FIXED: [409, "{cluster} comes from the settings that Osprey was started with. Change it there."],
  CLUSTER_READ_ONLY: [403, "{cluster} is marked read-only, so Osprey changes nothing on it."],
  SECRETS_NEEDED: [400, "The address or the security has changed, so enter these again: {secrets}."],
  KERBEROS: [
    400,
    "Osprey does not support Kerberos (GSSAPI). Use a listener with SCRAM, OAUTHBEARER or mutual TLS.",
  ],
  SERVICE_UNREACHABLE: [503, "{service} is not answering. {detail}"],
  SERVICE_DENIED: [
    502,
    "{service} denies Osprey this. Check the login in the settings of the cluster. {detail}",
  ],
  SERVICE_REFUSED: [400, "{service} refused it. {detail}"],
  SERVICE_NOT_FOUND: [404, "{detail}"],
  SERVICE_CONFLICT: [409, "{detail}"],
  DEMO_UNAVAILABLE: [409, "The demo runs only on the embedded cluster."],
} as const;
