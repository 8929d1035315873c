import { createRequire } from "node:module";
import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";

/** A client's pattern, matched against whole names by the linear-time engine that Kafka uses too. */
export function clientPattern(source: string): (name: string) => boolean {
  const { RE2JS } = createRequire(import.meta.url)("re2js") as typeof import("re2js");
  try {
    const pattern = RE2JS.compile(source);
    return (name) => pattern.matches(name);
  } catch (error) {
    throw new Refusal(
      ErrorCode.InvalidRegularExpression,
      `${source} is not a valid pattern: ${(error as Error).message}`,
    );
  }
}
