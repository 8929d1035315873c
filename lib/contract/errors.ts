import { ORPCError } from "@orpc/client";

/** Every refusal, with its HTTP status and its English sentence. Pages translate by code and parameters. */
export const ERRORS = {
  INVALID_INPUT: [400, "{problem}"],
  UNAUTHORIZED: [401, "Sign in, or send an API token as Authorization: Bearer."],
  WRONG_CREDENTIALS: [401, "The user name or the password is wrong."],
  WRONG_PASSWORD: [403, "The current password is wrong."],
  FORBIDDEN: [403, "This needs the {role} role."],
  SESSION_REQUIRED: [403, "This needs a signed-in user, not an API token."],
  CROSS_SITE: [403, "Requests from other sites are refused."],
  UNKNOWN_HOST: [
    403,
    "Osprey does not answer as {host}. To allow it, start with --public-url or --allowed-host.",
  ],
  NOT_FOUND: [404, "There is no such operation."],
  TOO_LARGE: [413, "A request may hold at most 1 MiB."],
  TOO_MANY_ATTEMPTS: [429, "Too many attempts. Try again in {seconds} s."],
  INTERNAL: [500, "Something went wrong inside Osprey. Its log has the details."],
  DATABASE_UNAVAILABLE: [503, "The database is not answering. Sampling goes on, and history will catch up."],
  OSPREY_UNREACHABLE: [503, "Osprey is not answering."],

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
  BROKER_NOT_FOUND: [404, "There is no broker {broker}."],
  BROKER_NOT_RUNNING: [409, "Broker {broker} is not running."],
  BROKER_NOT_EMBEDDED: [409, "Osprey stops and starts only the brokers that run inside it."],
  REASSIGNMENT_RUNNING: [409, "A reassignment is under way. Wait for its end, or cancel it."],
  PLAN_OUTDATED: [409, "The plan does not match partition {partition} of {topic} as it is now. Plan again."],
  TOPIC_NOT_FOUND: [404, "There is no topic named {topic}."],
  TOPIC_EXISTS: [409, "A topic named {topic} exists already."],
  TOPIC_INTERNAL: [409, "{topic} is an internal topic, which Kafka needs as it is."],
  TOPIC_COMPACTED: [409, "Kafka cannot empty {topic} while its cleanup.policy lacks delete."],
  PARTITIONS_NOT_MORE: [400, "{topic} has {partitions} partitions already, and can only grow."],
  INVALID_CONFIG: [400, "{name}: {problem}"],
  GROUP_NOT_FOUND: [404, "There is no group named {group}."],
  GROUP_NOT_EMPTY: [409, "{group} has members on {hosts}. Stop them first."],
  KAFKA_DENIED: [403, "The cluster does not let Osprey do this: {detail}"],
  KAFKA_REFUSED: [400, "The cluster refused: {detail}"],
  DEMO_UNAVAILABLE: [409, "The demo runs only on the embedded cluster."],

  RULE_NOT_FOUND: [404, "There is no such rule."],
  TOO_MANY_RULES: [409, "There are {limit} rules already. One rule can cover many names with a pattern."],
  CHANNEL_NOT_FOUND: [404, "There is no such channel."],
  SILENCE_NOT_FOUND: [404, "There is no such silence."],
} as const satisfies Record<string, readonly [status: number, sentence: string]>;

export type ErrorCode = keyof typeof ERRORS;
export type ErrorParameters = Record<string, string | number>;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
type ParametersOf<Code extends ErrorCode> = [Placeholders<(typeof ERRORS)[Code][1]>] extends [never]
  ? []
  : [Record<Placeholders<(typeof ERRORS)[Code][1]>, string | number>];

/** `throw refusal("CLUSTER_NOT_FOUND", { cluster })`. The sentence's placeholders are the parameters. */
export function refusal<Code extends ErrorCode>(code: Code, ...rest: ParametersOf<Code>) {
  const [status, sentence] = ERRORS[code];
  const data: ErrorParameters = rest[0] ?? {};
  const message = sentence.replace(/\{(\w+)\}/g, (_, name: string) => String(data[name]));
  return new ORPCError(code, { status, message, data });
}

export function isRefusal(error: unknown): error is ORPCError<ErrorCode, ErrorParameters> {
  return error instanceof ORPCError && Object.hasOwn(ERRORS, error.code);
}

/** The code and parameters of whatever a call threw. Anything but a refusal never reached Osprey. */
export function describeError(error: unknown): { code: ErrorCode; parameters: ErrorParameters } {
  return isRefusal(error)
    ? { code: error.code, parameters: error.data }
    : { code: "OSPREY_UNREACHABLE", parameters: {} };
}
