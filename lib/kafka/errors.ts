import { ErrorCode, errorName } from "@/lib/wire/errors";

/** A broker answered, with an error code. */
export class KafkaError extends Error {
  override name = "KafkaError";

  constructor(
    readonly code: number,
    brokerMessage?: string | null,
  ) {
    super(brokerMessage || errorName(code));
  }
}

export function throwIfFailed(result: { errorCode: number; errorMessage?: string | null } | undefined): void {
  if (!result) throw new KafkaError(ErrorCode.UnknownServerError, "The answer left out what was asked for");
  if (result.errorCode !== ErrorCode.None) throw new KafkaError(result.errorCode, result.errorMessage);
}

export const hasCode = (error: unknown, ...codes: number[]) =>
  error instanceof KafkaError && codes.includes(error.code);

/** Each problem with its step and its advice. */
const PROBLEMS = {
  "unknown-host": ["dns", "has a host name that does not resolve. Check its spelling."],
  refused: ["tcp", "refuses connections. Check that Kafka is running there."],
  timeout: ["tcp", "does not answer. Check the address, the firewall and the broker."],
  failed: ["tcp", "cannot be reached. Check the address and the network."],
  tls: ["tls", "failed at TLS:"],
  "tls-expected": ["tls", "expects TLS. Turn it on for this cluster."],
  sasl: ["sasl", "failed at the SASL login:"],
  "sasl-expected": ["sasl", "hung up at the first request, so it seems to expect a SASL login."],
  closed: ["kafka", "closed the connection. Check that Kafka is running there, and whether it expects TLS."],
  "not-kafka": ["kafka", "does not speak Kafka's protocol. Check the port."],
} as const;

export type ConnectionProblem = keyof typeof PROBLEMS;

/** A broker did not answer. Whether it acted on the request is unknown. */
export class ConnectionError extends Error {
  override name = "ConnectionError";

  constructor(
    readonly problem: ConnectionProblem,
    readonly address: string,
    { reason, ...options }: ErrorOptions & { reason?: string | undefined } = {},
  ) {
    const ending = reason ? ` ${reason.replace(/\.?$/, ".")}` : "";
    super(`${address} ${PROBLEMS[problem][1]}${ending}`, options);
  }

  get step() {
    return PROBLEMS[this.problem][0];
  }
}

/** For `.catch()`: a cluster's failure gives undefined, while a bug of ours still throws. */
export function unanswered(error: unknown): undefined {
  if (error instanceof ConnectionError || error instanceof KafkaError) return undefined;
  throw error;
}
