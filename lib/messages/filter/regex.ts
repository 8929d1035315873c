import { RE2JS, RE2JSException } from "re2js";
import { refusal } from "@/lib/contract/errors";
import type { Literal } from "./index";

export function compileRegex(pattern: string, ignoreCase = false): RE2JS {
  try {
    return RE2JS.compile(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    throw error instanceof RE2JSException ? refusal("INVALID_REGEX", { detail: error.message }) : error;
  }
}

/** The text that every match starts with. RE2 folds more letters than the sieve, so any case gives none. */
export function literalsOfRegex(pattern: string, ignoreCase: boolean): Literal[] {
  const text: string = ignoreCase ? "" : compileRegex(pattern).re2().prefix;
  return text ? [{ text, ignoreCase }] : [];
}
