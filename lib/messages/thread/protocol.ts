import { ORPCError } from "@orpc/client";
import { isRefusal } from "@/lib/contract/errors";
import { ConnectionError, KafkaError } from "@/lib/kafka/errors";

/** Each job has a port of its own. The caller posts to ask for the next step, and closes it to cancel. */
export type Step = IteratorResult<unknown> | { failure: ReturnType<typeof packError> };

/** An error loses its class and its own fields on the way to another thread or process. */
export function packError(error: unknown) {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const refused = isRefusal(error) ? { code: error.code, status: error.status, data: error.data } : undefined;
  const { code, problem, address } = Object(error);
  return { name, message, stack, refused, fields: { code, problem, address } };
}

export function unpackError({ refused, fields, ...text }: ReturnType<typeof packError>): Error {
  if (refused) return new ORPCError(refused.code, { ...refused, message: text.message });
  if (text.name === "KafkaError") return new KafkaError(fields.code, text.message);
  const error =
    text.name === "ConnectionError" ? new ConnectionError(fields.problem, fields.address) : new Error();
  return Object.assign(error, text);
}
