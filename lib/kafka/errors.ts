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

const ADVICE = {
  "unknown-host": "has a host name that does not resolve. Check its spelling.",
  refused: "refuses connections. Check that Kafka is running there.",
  timeout: "does not answer. Check the address, the firewall and the broker.",
  closed: "closed the connection. Check that it is a running PLAINTEXT listener.",
  "not-kafka": "does not speak Kafka's protocol in plain text. Check the port.",
  failed: "cannot be reached. Check the address and the network.",
} as const;

export type ConnectionProblem = keyof typeof ADVICE;

/** A broker did not answer. Whether it acted on the request is unknown. */
export class ConnectionError extends Error {
  override name = "ConnectionError";

  constructor(
    readonly problem: ConnectionProblem,
    readonly address: string,
    options?: ErrorOptions,
  ) {
    super(`${address} ${ADVICE[problem]}`, options);
  }
}

/** For `.catch()`: a cluster's failure gives undefined, while a bug of ours still throws. */
export function unanswered(error: unknown): undefined {
  if (error instanceof ConnectionError || error instanceof KafkaError) return undefined;
  throw error;
}
