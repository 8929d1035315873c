import { once } from "node:events";
import { printable } from "./tables";

/** Waits for a slow reader, so that a long stream takes no memory. */
export async function print(text: string | Uint8Array) {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export const note = (text: string) => console.error(`osprey: ${printable(text)}`);
