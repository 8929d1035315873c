/** Cuts a list into runs of about `limit` by weight, so that no answer takes long to decode. */
export function chunks<Item>(items: Iterable<Item>, limit: number, weigh = (_: Item) => 1): Item[][] {
  const runs: Item[][] = [];
  let run: Item[] = [];
  let weight = limit;
  for (const item of items) {
    if (weight >= limit) {
      run = [];
      runs.push(run);
      weight = 0;
    }
    run.push(item);
    weight += weigh(item);
  }
  return runs;
}
