import type { Route } from "@orpc/contract";
import * as z from "zod";
import { contract } from "./index";
import type { OperationMeta } from "./operation";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** One row of the table of operations, for the interfaces that are derived from it. */
export interface Operation extends Required<Pick<Route, "method" | "path" | "summary">> {
  subject: string;
  verb: string;
  meta: OperationMeta;
  input: z.ZodObject;
  /** The fields that name what it acts on, in the order of the path. */
  parameters: string[];
  gives: "json" | "file" | "stream";
}

function kindOf(output: unknown): Operation["gives"] {
  if (!(output instanceof z.ZodType)) return "stream";
  const isFile =
    !output.safeParse({}).success &&
    [new File([], ""), new ReadableStream()].some((file) => output.safeParse(file).data === file);
  return isFile ? "file" : "json";
}

export const OPERATIONS = Object.entries(contract).flatMap(([subject, operations]) =>
  Object.entries(operations).map(([verb, { "~orpc": declared }]): Operation => {
    const { method, path, summary } = declared.route;
    return {
      subject,
      verb,
      method,
      path,
      summary,
      meta: declared.meta,
      input: declared.inputSchema,
      parameters: path.match(/(?<=\{)\w+(?=\})/g) ?? [],
      get gives() {
        return kindOf(declared.outputSchema);
      },
    };
  }),
);

export const inputSchemaOf = ({ input }: Operation): JsonSchema =>
  z.toJSONSchema(input, { io: "input", unrepresentable: "any" });

/** Sessions belong to browsers, so a caller with a token has no use for these. */
export const isForBrowsers = ({ subject, verb }: Operation) => subject === "auth" && verb !== "session";
