import type { SchemaCheck } from "@/lib/contract/transfers";
import { type SchemaRegistry, ServiceError } from "@/lib/messages/registry";
import { withService } from "../connections/services";

const NOT_FOUND = 404;

/** Equal for two schemas that read the same bytes alike. Undefined if the registry lacks the id. */
async function meaningOf(registry: SchemaRegistry, id: number): Promise<string | undefined> {
  try {
    const [{ type, references }, codec] = await Promise.all([registry.schema(id), registry.codec(id)]);
    return JSON.stringify([type, codec.canonical(), references]);
  } catch (error) {
    if (!(error instanceof ServiceError) || error.status !== NOT_FOUND) throw error;
  }
}

/** A replay leaves the ids in the bytes as they are, and another registry may have given them to other schemas. */
export function checkSchemaIds(
  ids: number[],
  from?: SchemaRegistry,
  to?: SchemaRegistry,
): Promise<SchemaCheck[]> {
  return withService("schemaRegistry", async () => {
    const checks: SchemaCheck[] = [];
    for (const id of ids) {
      const [here, there] = from && to ? await Promise.all([meaningOf(from, id), meaningOf(to, id)]) : [];
      checks.push({
        id,
        status: !here ? "unchecked" : !there ? "missing" : here === there ? "same" : "different",
      });
    }
    return checks;
  });
}
