import type { OpenAPI } from "@orpc/contract";
import type { JsonSchema } from "@/lib/contract/table";

/** One operation of the OpenAPI document, as the reference shows it. */
export interface Call {
  id: string;
  subject: string;
  method: string;
  path: string;
  summary: string;
  role: string;
  readsMessages: boolean;
  query: JsonSchema | undefined;
  body: JsonSchema | undefined;
  answer: JsonSchema | undefined;
}

type Described = OpenAPI.OperationObject<{ "x-role": string; "x-reads-messages"?: true }>;

const schemaIn = (carrier: unknown): JsonSchema | undefined =>
  Object.values<{ schema: JsonSchema }>(Object(carrier).content ?? {})[0]?.schema;

function queryOf({ parameters = [] }: Described): JsonSchema | undefined {
  const fields = (parameters as OpenAPI.ParameterObject[]).filter((parameter) => parameter.in === "query");
  if (fields.length === 0) return undefined;
  return {
    type: "object",
    required: fields.filter(({ required }) => required).map(({ name }) => name),
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema as JsonSchema])),
  };
}

export function callsIn({ paths = {} }: OpenAPI.Document): Call[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods as Record<string, Described>).map(([method, described]) => ({
      id: described.operationId ?? "",
      subject: described.tags?.[0] ?? "",
      method: method.toUpperCase(),
      path,
      summary: described.summary ?? "",
      role: described["x-role"],
      readsMessages: described["x-reads-messages"] ?? false,
      query: queryOf(described),
      body: schemaIn(described.requestBody),
      answer: schemaIn(described.responses?.["200"]),
    })),
  );
}
