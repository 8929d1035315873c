type Call = (input: unknown, options?: { signal?: AbortSignal }) => Promise<unknown>;

/** Calls an operation that was picked at run time, on a client of the contract. */
export function callOn(client: object, { subject, verb }: { subject: string; verb: string }): Call {
  return (client as Record<string, Record<string, Call>>)[subject]?.[verb] as Call;
}
