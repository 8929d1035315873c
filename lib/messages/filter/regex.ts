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

/** The engine's own note of what a text must hold. */
interface Prefilter {
  type: number;
  str: string;
  subs: Prefilter[];
}

function requiredBy(prefilter: Prefilter | null): string[] {
  const kinds = Object(prefilter?.constructor).Type;
  if (prefilter?.type === kinds?.AND) return prefilter?.subs.flatMap(requiredBy) ?? [];
  return prefilter && prefilter.type === kinds?.EXACT ? [prefilter.str] : [];
}

/** Texts that every match holds. */
export function literalsOfRegex(pattern: string, ignoreCase: boolean): Literal[] {
  const { prefix, prefilter } = compileRegex(pattern).re2();
  // In any case, RE2 also takes the Kelvin sign for a k and the long s for an s, and the sieve does not.
  return [prefix as string, ...requiredBy(prefilter)]
    .flatMap((text) => (ignoreCase ? text.split(/[ks]/i) : text))
    .filter(Boolean)
    .map((text) => ({ text, ignoreCase }));
}
