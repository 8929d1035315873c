import { hash } from "node:crypto";

/** A short key for names of any length and spelling, which every collation compares alike. */
export function digest(...names: string[]): string {
  return hash("sha256", JSON.stringify(names)).slice(0, 16);
}
