export const API_PREFIX = "/api/v1";
export const MCP_PATH = "/mcp";

/** The only page that answers without a session. Others redirect to it, with `?next=` set to their path. */
export const SIGN_IN_PATH = "/sign-in";

const segment = encodeURIComponent;

/** The addresses of a cluster's pages. Names may hold any character, so each is encoded. */
export function pathsOf(cluster: string) {
  const overview = `/clusters/${segment(cluster)}`;
  return {
    overview,
    wall: `${overview}/wall`,
    brokers: `${overview}/brokers`,
    broker: (id: number | string) => `${overview}/brokers/${id}`,
    health: `${overview}/brokers/health`,
    reassignments: `${overview}/brokers/reassignments`,
    quorum: `${overview}/brokers/quorum`,
    topics: `${overview}/topics`,
    topic: (name: string) => `${overview}/topics/${segment(name)}`,
    messages: (topic: string) => `${overview}/topics/${segment(topic)}/messages`,
    message: (topic: string, partition: number, offset: string) =>
      `${overview}/topics/${segment(topic)}/messages/${partition}/${offset}`,
    groups: `${overview}/groups`,
    group: (name: string) => `${overview}/groups/${segment(name)}`,
    sql: `${overview}/sql`,
    schemas: `${overview}/schemas`,
    subject: (name: string) => `${overview}/schemas/${segment(name)}`,
    connectors: `${overview}/connectors`,
    connector: (name: string) => `${overview}/connectors/${segment(name)}`,
    transactions: `${overview}/transactions`,
    acls: `${overview}/access`,
    scramUsers: `${overview}/access/users`,
    quotas: `${overview}/access/quotas`,
  };
}
