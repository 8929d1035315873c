import type { Api, Inputs, Outputs } from "@/lib/contract";

/** One call of an operation, which the server makes for the first paint and the browser then repeats. */
export interface Read<Data> {
  queryKey: readonly unknown[];
  call: (api: Api, signal?: AbortSignal) => Promise<Data>;
}

export function read<Subject extends keyof Api, Name extends keyof Inputs[Subject] & keyof Outputs[Subject]>(
  subject: Subject,
  name: Name,
  input: Inputs[Subject][Name],
): Read<Outputs[Subject][Name]> {
  type Call = (given: typeof input, options: { signal?: AbortSignal }) => Promise<Outputs[Subject][Name]>;
  return {
    queryKey: [subject, name, input],
    call: (api, signal) => (api[subject] as Record<Name, Call>)[name](input, { signal }),
  };
}

export const sessionRead = read("auth", "session", {});
export const alertSummaryRead = read("alerts", "summary", {});
export const clustersRead = read("clusters", "list", {});
