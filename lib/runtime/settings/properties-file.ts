import { parseLines } from "dot-properties";
import { readTextFile } from "./text-file";

/** Reads a `server.properties`. Kafka trims values too. */
export function readPropertiesFile(path: string): [string, string][] {
  return parseLines(readTextFile(path))
    .filter((line) => Array.isArray(line))
    .map(([key = "", value = ""]) => [key, value.trim()]);
}
