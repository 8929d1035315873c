import type { Outputs } from "@/lib/contract";
import { Failure } from "./exit";
import type { Operation } from "./operations";

export const deletedUnread = (count: number) =>
  new Failure("partial", `Up to ${count} messages were deleted before they were read.`);

/** How an answer that came with status 200 falls short, by the fields that operations share. */
export function shortfallOf(answer: unknown): Failure | undefined {
  const { stale, sampledAt, partial, incomplete, unconfirmed, reads = [] } = Object(answer);
  if (stale) {
    return new Failure(
      "partial",
      `The cluster is not answering. This is from ${new Date(sampledAt).toJSON()}.`,
    );
  }
  if (partial || incomplete) return new Failure("partial", "Part of the answer is missing.");
  const holed = reads.find(({ expired }: { expired: number }) => expired > 0);
  if (holed) return deletedUnread(holed.expired);
  if (unconfirmed)
    return new Failure("partial", `${unconfirmed} were sent with no answer, and may have arrived.`);
}

/** The checks whose "no" is an answer to REST, and must be a failure to a script. */
const OBJECTIONS: {
  [Subject in keyof Outputs]?: {
    [Verb in keyof Outputs[Subject]]?: (answer: Outputs[Subject][Verb]) => string | false | null;
  };
} = {
  connections: { test: ({ failures }) => failures.length > 0 && "The test failed." },
  alertChannels: { test: ({ state }) => state !== "sent" && "The notification was not delivered." },
  schemas: { check: ({ compatible }) => !compatible && "The schema is not compatible." },
  connectors: {
    list: ({ problem }) => problem,
    validate: ({ valid }) => !valid && "The settings are not valid.",
  },
};

export const objectionIn = ({ subject, verb }: Operation, answer: unknown): string | undefined =>
  Object(OBJECTIONS)[subject]?.[verb]?.(answer) || undefined;
