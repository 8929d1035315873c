import { StartError } from "@/broker/start-error";
import type { Entry } from "./catalogue";

export function readEntry<Value>(read: (value: string) => Value, { value, source }: Entry): Value {
  try {
    return read(value.trim());
  } catch (error) {
    throw new StartError(`${source} ${(error as Error).message}.`);
  }
}
