import { createParser, parseAsString, parseAsStringLiteral } from "nuqs/server";
import type { Sort } from "@/lib/contract/paging";

export const PAGE_SIZE = 50;

export const pageParam = createParser({
  parse: (text) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : null),
  serialize: String,
}).withDefault(1);

/** A list's search, sort and page in the URL, read the same way by the server and the browser. */
export function listParams<const Key extends string>(keys: readonly Key[], defaultSort: Sort<NoInfer<Key>>) {
  const sorts = keys.flatMap((key): Sort<Key>[] => [key, `-${key}`]);
  return {
    search: parseAsString.withDefault(""),
    sort: parseAsStringLiteral(sorts).withDefault(defaultSort as NonNullable<Sort<Key>>),
    page: pageParam,
  };
}
