import type { JsonSchema } from "@/lib/contract/table";

const LONGEST_ONE_LINE_CHOICE = 80;

/** A JSON Schema in the shape of a TypeScript type, which is quicker to read. */
export function schemaText(schema: JsonSchema, indent = ""): string {
  const choices =
    (schema.anyOf ?? schema.oneOf)?.map((choice) => schemaText(choice, indent)) ??
    (schema.enum ?? ("const" in schema ? [schema.const] : undefined))?.map((value) => JSON.stringify(value));
  if (choices) {
    const line = choices.join(" | ");
    return line.length > LONGEST_ONE_LINE_CHOICE && !line.includes("\n")
      ? choices.join(`\n${indent}  | `)
      : line;
  }
  if (schema.type === "array") return `Array<${schemaText(Object(schema.items), indent)}>`;
  if (schema.contentMediaType) return "file";
  if (schema.type !== "object") return [schema.type ?? "any"].flat().join(" | ");
  if (!schema.properties)
    return `{ [key: string]: ${schemaText(Object(schema.additionalProperties), indent)} }`;

  const inner = `${indent}  `;
  const fields = Object.entries(schema.properties).map(([name, property]) => {
    const field: JsonSchema = Object(property);
    const usual = field.default === undefined ? "" : ` = ${JSON.stringify(field.default)}`;
    const note = field.description ? `${inner}// ${field.description}\n` : "";
    const optional = schema.required?.includes(name) ? "" : "?";
    return `${note}${inner}${name}${optional}: ${schemaText(field, inner)}${usual}\n`;
  });
  return fields.length > 0 ? `{\n${fields.join("")}${indent}}` : "{}";
}
