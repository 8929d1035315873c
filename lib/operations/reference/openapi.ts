import type { OpenAPI } from "@orpc/contract";
import { OpenAPIGenerator } from "@orpc/openapi";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { contract } from "@/lib/contract";
import { ERRORS } from "@/lib/contract/errors";
import { API_PREFIX } from "@/lib/contract/paths";
import { OPERATIONS } from "@/lib/contract/table";
import { version } from "@/package.json";

const REFUSAL: OpenAPI.SchemaObject = {
  type: "object",
  required: ["code", "status", "message"],
  properties: {
    code: { type: "string", enum: Object.keys(ERRORS) },
    status: { type: "integer" },
    message: { type: "string" },
    data: { type: "object", description: "The parameters of the message." },
  },
};

const FILE: OpenAPI.ResponseObject = {
  description: "A file, whose kind and name are in the headers",
  content: { "*/*": { schema: { type: "string", contentMediaType: "*/*" } } },
};

export async function describeApi(): Promise<OpenAPI.Document> {
  const generator = new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] });
  const document = await generator.generate(contract, {
    info: { title: "Osprey", version },
    servers: [{ url: API_PREFIX }],
    security: [{ token: [] }],
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Refusal: { description: "Refused", content: { "application/json": { schema: REFUSAL } } },
      },
    },
  });
  for (const { subject, method, path, meta, gives } of OPERATIONS) {
    const described = document.paths?.[path]?.[method.toLowerCase() as OpenAPI.HttpMethods];
    if (!described) throw new Error(`The OpenAPI document lacks ${method} ${path}.`);
    Object.assign(described, {
      tags: [subject],
      responses: {
        ...described.responses,
        ...(gives === "file" && { 200: FILE }),
        default: { $ref: "#/components/responses/Refusal" },
      },
      "x-role": meta.role,
      ...(meta.content && { "x-reads-messages": true }),
      ...(meta.audit && { "x-audit-action": meta.audit.action }),
      ...(meta.role === "anyone" && { security: [] }),
    });
  }
  return document;
}
