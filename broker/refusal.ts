import { ErrorCode } from "@/lib/wire/errors";

/** An expected failure. It ends as an error code on the item that caused it. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message = "",
  ) {
    super(message);
  }
}

export interface Outcome {
  errorCode: ErrorCode;
  errorMessage: string | null;
}

export const SUCCESS: Outcome = { errorCode: ErrorCode.None, errorMessage: null };

/** Messages quote what the client sent, and must still fit the protocol's strings. */
const MAX_MESSAGE_LENGTH = 1000;

/** Anything but a `Refusal` or a failure of the disk is a broken invariant, and is thrown on. */
export function outcomeOf(error: unknown): Outcome {
  const isDisks = error instanceof Error && "syscall" in error;
  if (!(error instanceof Refusal) && !isDisks) throw error;
  return {
    errorCode: error instanceof Refusal ? error.code : ErrorCode.KafkaStorageError,
    errorMessage: error.message.slice(0, MAX_MESSAGE_LENGTH) || null,
  };
}

/** The outcome of `work`, with its result where it succeeded. */
export function attempt<Result extends object>(work: () => Result): Outcome & Partial<Result>;
export function attempt(work: () => void): Outcome;
export function attempt(work: () => unknown): Outcome {
  try {
    return Object.assign({ ...SUCCESS }, work());
  } catch (error) {
    return outcomeOf(error);
  }
}

export function attemptAsync<Result extends object>(
  work: () => Promise<Result>,
): Promise<Outcome & Partial<Result>>;
export function attemptAsync(work: () => Promise<void>): Promise<Outcome>;
export async function attemptAsync(work: () => Promise<unknown>): Promise<Outcome> {
  try {
    return Object.assign({ ...SUCCESS }, await work());
  } catch (error) {
    return outcomeOf(error);
  }
}
