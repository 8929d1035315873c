import type { Route } from "@orpc/contract";
import * as z from "zod";
import { type Contract, contract } from "./index";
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

export const operationNamed = <Subject extends keyof Contract>(
  subject: Subject,
  verb: keyof Contract[Subject],
) => OPERATIONS.find((row) => row.subject === subject && row.verb === verb) as Operation;

export const inputSchemaOf = ({ input }: Operation): JsonSchema =>
  z.toJSONSchema(input, { io: "input", unrepresentable: "any" });

/** Sessions belong to browsers, so a caller with a token has no use for these. */
export const isForBrowsers = ({ subject, verb }: Operation) => subject === "auth" && verb !== "session";

type Call = (input: unknown, options?: { signal?: AbortSignal }) => Promise<unknown>;

/** Calls an operation that was picked at run time, on a client of the contract. */
export function callOn(client: object, { subject, verb }: Operation): Call {
  return (client as Record<string, Record<string, Call>>)[subject]?.[verb] as Call;
}
