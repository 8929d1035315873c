export function getOrCreate<Key, Value>(map: Map<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The keys that occur more than once. */
export function repeated<Key>(keys: Iterable<Key>): Set<Key> {
  const seen = new Set<Key>();
  const again = new Set<Key>();
  for (const key of keys) (seen.has(key) ? again : seen).add(key);
  return again;
}

/** The first index in 0..length at which `isPast` holds, given that it holds from there on. */
export function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One item for each key. What a request repeats is answered once, or its reply could dwarf it. */
export const uniqueBy = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown = (item) => item,
): Item[] => [...new Map(items.map((item) => [keyOf(item), item])).values()];
