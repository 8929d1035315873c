import type { DecodedRecord } from "./decoder";

/** One JSON object, in which a name that comes twice stays twice. */
export const headersJson = (headers: DecodedRecord["headers"]) =>
  `{${headers.map(({ key, value }) => `${JSON.stringify(key)}:${JSON.stringify(value?.text ?? null)}`)}}`;
