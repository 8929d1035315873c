import { readFileSync } from "node:fs";
import { StartError } from "@/broker/start-error";

export function readTextFile(path: string): string {
  let content: string;
  try {
    content = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new StartError(`Cannot read ${path} (${(error as NodeJS.ErrnoException).code}). Check the path.`);
  }
  if (/[\0\ufffd]/.test(content)) throw new StartError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  // The YAML parser takes a lone carriage return for text, so a comment would swallow the whole file.
  return content.replace(/\r\n?/g, "\n");
}
