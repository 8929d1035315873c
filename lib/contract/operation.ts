import { type AnySchema, oc } from "@orpc/contract";
import type { z } from "zod";
import type { Role } from "./roles";

/** A read-only cluster refuses every audited operation on these. */
export const PARTS_OF_A_CLUSTER = [
  "cluster",
  "broker",
  "topic",
  "group",
  "acl",
  "scramUser",
  "quota",
  "transaction",
  "subject",
  "connector",
] as const;

/** What an operation acts on. Its input names the thing in a field of the same name, such as `topic`. */
export type Resource =
  | (typeof PARTS_OF_A_CLUSTER)[number]
  | "osprey"
  | "rule"
  | "channel"
  | "silence"
  | "mask"
  | "user"
  | "token"
  | "mapping";

export interface AuditDeclaration<Field extends string = string> {
  /** Such as `topic.delete`. */
  action: string;
  /** The input fields to keep in the entry. The rest stay out, so a secret cannot slip in. */
  record?: readonly Field[];
  /** A boolean field, such as `dryRun`. When it is true, the call changes nothing. */
  unless?: Field;
}

interface Options {
  /** It reveals what messages hold, which is a permission of its own. */
  content?: boolean;
  /**
   * A caller whose grants are narrowed may call it, because the handler keeps to their part, through `viewOf`
   * or `requireAccess`. Without this, whatever is not about one topic or one group needs a grant on everything.
   */
  scoped?: boolean;
  /** Replaces the usual limit of a request's body. */
  maxBodyBytes?: number;
}

export interface OperationMeta extends Options {
  /** The lowest role that may call it; `anyone` needs no sign-in. */
  role: Role | "anyone";
  resource: Resource;
  audit: AuditDeclaration | false;
}

type Declaration<Input extends z.ZodObject, Output extends AnySchema> = Options & {
  /** Below `/api/v1`. A `{parameter}` is a field of the input. */
  path: `/${string}`;
  summary: string;
  role: OperationMeta["role"];
  resource: Resource;
  input: Input;
  /** Plain JSON, so that pages get the same value from the server and from REST. */
  output: Output;
} & (
    | { method: "GET"; audit?: undefined }
    | {
        method: "POST" | "PUT" | "PATCH" | "DELETE";
        /** `false` is for a call that changes nothing, such as a preview. */
        audit: AuditDeclaration<keyof z.output<Input> & string> | false;
      }
  );

/** Declares an operation once, for pages, REST, the role check and the audit log. */
export function operation<Input extends z.ZodObject, Output extends AnySchema>(
  declaration: Declaration<Input, Output>,
) {
  const { method, path, summary, audit = false, input, output, ...meta } = declaration;
  return oc
    .$meta<OperationMeta>({ ...meta, audit })
    .route({ method, path, summary })
    .input(input)
    .output(output);
}
