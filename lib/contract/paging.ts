import * as z from "zod";
import { queryInteger } from "./fields";
import { MAX_PAGE_SIZE } from "./limits";

/** A sort key, ascending, or with a leading minus, descending. */
export type Sort<Key extends string> = Key | `-${Key}`;

export const pageFields = {
  /** Counted from 1. */
  page: queryInteger.min(1).max(1_000_000).default(1),
  pageSize: queryInteger.min(1).max(MAX_PAGE_SIZE).default(50),
};

/** The input fields of a list: `inCluster.extend(listFields(["name", "lag"], "-lag"))`. */
export function listFields<const Key extends string>(keys: readonly Key[], defaultSort: Sort<NoInfer<Key>>) {
  const sorts = keys.flatMap((key): Sort<Key>[] => [key, `-${key}`]);
  return {
    search: z.string().max(1000).default(""),
    sort: z.literal(sorts).default(() => defaultSort as z.util.NoUndefined<Sort<Key>>),
    ...pageFields,
  };
}

/** The output of a list; `total` counts the matches on all pages. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), total: z.number() });
}
