import { Failure } from "./exit";

/** How an answer that came with status 200 falls short, by the fields that operations share. */
export function shortfallOf(answer: unknown): Failure | undefined {
  const { stale, sampledAt, partial, incomplete } = Object(answer);
  if (stale) {
    return new Failure(
      "partial",
      `The cluster is not answering. This is from ${new Date(sampledAt).toJSON()}.`,
    );
  }
  if (partial || incomplete) return new Failure("partial", "Part of the answer is missing.");
}
