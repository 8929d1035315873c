import { oc } from "@orpc/contract";
import type { z } from "zod";
import type { Role } from "./roles";

/** What an operation acts on. Its input names the thing in a field of the same name, such as `topic`. */
export type Resource = "osprey" | "cluster" | "broker" | "topic" | "group" | "rule" | "channel" | "silence";

/** A read-only cluster refuses every audited operation on these. */
export const PARTS_OF_A_CLUSTER: Resource[] = ["cluster", "broker", "topic", "group"];

export interface AuditDeclaration<Field extends string = string> {
  /** Such as `topic.delete`. */
  action: string;
  /** The input fields to keep in the entry. The rest stay out, so a secret cannot slip in. */
  record?: readonly Field[];
}

export interface OperationMeta {
  /** The lowest role that may call it; `anyone` needs no sign-in. */
  role: Role | "anyone";
  resource: Resource;
  audit: AuditDeclaration | false;
}

type Declaration<Input extends z.ZodObject, Output extends z.ZodType> = {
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
export function operation<Input extends z.ZodObject, Output extends z.ZodType>(
  declaration: Declaration<Input, Output>,
) {
  const { method, path, summary, role, resource, audit = false, input, output } = declaration;
  return oc
    .$meta<OperationMeta>({ role, resource, audit })
    .route({ method, path, summary })
    .input(input)
    .output(output);
}
