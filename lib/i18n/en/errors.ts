import { ERRORS, type ErrorCode } from "@/lib/contract/errors";

/** In English, a page says what REST says. */
export const errors = Object.fromEntries(
  Object.entries(ERRORS).map(([code, [, sentence]]) => [code, sentence]),
) as Record<ErrorCode, string>;
