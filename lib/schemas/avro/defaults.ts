import { SchemaError } from "../schema";
import { encodeAvro, fromDefault } from "./encode";
import type { AvroType } from "./types";

/** For new schemas only: a wrong default does not stop old messages from being read. */
export function checkDefaults(type: AvroType, seen = new Set<AvroType>()): void {
  if (seen.has(type)) return;
  seen.add(type);
  if ("items" in type) checkDefaults(type.items, seen);
  if (type.kind === "union") for (const branch of type.branches) checkDefaults(branch, seen);
  if (type.kind !== "record") return;
  for (const field of type.fields) {
    checkDefaults(field.type, seen);
    try {
      if (field.default !== undefined) encodeAvro(field.type, fromDefault(field.type, field.default));
    } catch (error) {
      throw new SchemaError(`The default of ${field.name} is wrong. ${(error as Error).message}`);
    }
  }
}
