import { ORPCError } from "@orpc/client";
import { ACCOUNT_ERRORS } from "./accounts";
import { ADMINISTRATION_ERRORS } from "./administration";
import { ALERT_ERRORS } from "./alerts";
import { CLUSTER_ERRORS } from "./clusters";
import { CONNECTOR_ERRORS } from "./connectors";
import { GENERAL_ERRORS } from "./general";
import { MESSAGE_ERRORS } from "./messages";
import { PASTED_ERRORS } from "./pasted";
import { SCHEMA_ERRORS } from "./schemas";
import { TRANSFER_ERRORS } from "./transfers";

/** Every refusal, with its HTTP status and its English sentence. Pages translate by code and parameters. */
export const ERRORS = {
  ...GENERAL_ERRORS,
  ...ACCOUNT_ERRORS,
  ...CLUSTER_ERRORS,
  ...ADMINISTRATION_ERRORS,
  ...ALERT_ERRORS,
  ...MESSAGE_ERRORS,
  ...TRANSFER_ERRORS,
  ...SCHEMA_ERRORS,
  ...CONNECTOR_ERRORS,
  ...PASTED_ERRORS,
} as const satisfies Record<string, readonly [status: number, sentence: string]>;

export type ErrorCode = keyof typeof ERRORS;
export type ErrorParameters = Record<string, string | number>;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
type ParametersOf<Code extends ErrorCode> = [Placeholders<(typeof ERRORS)[Code][1]>] extends [never]
  ? []
  : [Record<Placeholders<(typeof ERRORS)[Code][1]>, string | number>];

/** `throw refusal("CLUSTER_NOT_FOUND", { cluster })`. The sentence's placeholders are the parameters. */
export function refusal<Code extends ErrorCode>(code: Code, ...rest: ParametersOf<Code>) {
  const [status, sentence] = ERRORS[code];
  const data: ErrorParameters = rest[0] ?? {};
  const message = sentence.replace(/\{(\w+)\}/g, (_, name: string) => String(data[name]));
  return new ORPCError(code, { status, message, data });
}

export function isRefusal(error: unknown): error is ORPCError<ErrorCode, ErrorParameters> {
  return error instanceof ORPCError && Object.hasOwn(ERRORS, error.code);
}

/** The code and parameters of whatever a call threw. Anything but a refusal never reached Osprey. */
export function describeError(error: unknown): { code: ErrorCode; parameters: ErrorParameters } {
  return isRefusal(error)
    ? { code: error.code, parameters: error.data }
    : { code: "OSPREY_UNREACHABLE", parameters: {} };
}
