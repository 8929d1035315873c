import { type Schema, SchemaError } from "./schema";

const MAX_REFERENCES = 1000;

export interface Reference {
  name: string;
  subject: string;
  version: number;
}

/** Follows references to their end, and lists each once, after those that it needs. */
export async function resolveReferences(
  direct: Reference[],
  fetch: (reference: Reference) => Promise<{ schema: string; references?: Reference[] }>,
): Promise<Schema["references"]> {
  const resolved: Schema["references"] = [];
  const seen = new Set<string>();
  async function visit(references: Reference[]) {
    for (const reference of references) {
      if (seen.has(reference.name)) continue;
      if (seen.add(reference.name).size > MAX_REFERENCES) {
        throw new SchemaError(`A schema may refer to at most ${MAX_REFERENCES} others.`);
      }
      const found = await fetch(reference);
      await visit(found.references ?? []);
      resolved.push({ name: reference.name, text: found.schema });
    }
  }
  await visit(direct);
  return resolved;
}
