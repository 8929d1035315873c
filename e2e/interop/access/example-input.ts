import { inputSchemaOf, type JsonSchema, type Operation } from "@/lib/contract/table";

/** Nothing listens on it, so settings that are made up here lead nowhere. */
const CLOSED = "127.0.0.1:1";
/** An id that no broker, partition or stored row has. */
const ABSENT_NUMBER = 999;

const FORMATS: Record<string, string> = { uri: `http://${CLOSED}`, email: "ops@example.invalid" };

function exampleString({ pattern, format = "", minLength = 0, maxLength = 1e9 }: JsonSchema, name: string) {
  const candidates = [FORMATS[format] ?? name, "1", "0".repeat(16), CLOSED];
  const fits = (text: string) =>
    text.length >= minLength && text.length <= maxLength && new RegExp(pattern ?? "", "u").test(text);
  return candidates.find(fits) ?? name;
}

/** The least that a schema accepts, with `name` wherever free text goes. */
function exampleOf(schema: JsonSchema, name: string): unknown {
  const [choice] = schema.anyOf ?? schema.oneOf ?? [];
  if (choice) return exampleOf(choice, name);
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum?.[0];
  if (schema.contentEncoding === "binary") return new File([], name);
  switch ([schema.type].flat()[0]) {
    case "object": {
      const field = (key: string) => [key, exampleOf(schema.properties?.[key] as JsonSchema, name)];
      return Object.fromEntries((schema.required ?? []).map(field));
    }
    case "array":
      return Array.from({ length: schema.minItems ?? 1 }, () => exampleOf(schema.items as JsonSchema, name));
    case "integer":
    case "number":
      return Math.min(Math.max(ABSENT_NUMBER, schema.minimum ?? 0), schema.maximum ?? ABSENT_NUMBER);
    case "boolean":
      return false;
    default:
      return exampleString(schema, name);
  }
}

/** What a schema cannot tell: rules between fields, and names inside a text. */
function particulars(name: string): Record<string, object> {
  const settings = { bootstrapServers: CLOSED };
  return {
    "alertRules.create": { threshold: 1 },
    "alertRules.update": { threshold: 1 },
    "alertRules.preview": { threshold: 1 },
    "alertChannels.create": { settings: { type: "webhook", url: `http://${CLOSED}` } },
    "connections.create": { cluster: name, settings },
    "connections.update": { settings },
    "history.series": { kind: "topic", name },
    "history.csv": { kind: "group", name },
    "transfers.produceLines": { base64: btoa(name) },
    "sql.query": { sql: `SELECT * FROM "${name}"` },
    "sql.export": { sql: `SELECT * FROM "${name}"` },
  };
}

/** A valid input for any operation, about the topic, the group or whatever else is called `name`. */
export function exampleInput(operation: Operation, cluster: string, name: string) {
  const id = `${operation.subject}.${operation.verb}`;
  const input = exampleOf(inputSchemaOf(operation), name) as Record<string, unknown>;
  Object.assign(input, "cluster" in input && { cluster }, particulars(name)[id]);
  const { error } = operation.input.safeParse(input);
  if (error) throw new Error(`${id} needs a line among the particulars: ${error.message}`);
  return input;
}
