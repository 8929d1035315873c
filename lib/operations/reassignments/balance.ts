import { type PlacedPartition, type Placement, replaced, without } from "./placement";

/** Sizes drift, so brokers whose bytes differ by less than this share of the mean are even enough. */
const SIZE_TOLERANCE = 0.1;

/** Spreads partitions over the racks, then evens out the brokers' load, and then who should lead. */
export function balance(placement: Placement, by: "replicas" | "size"): void {
  const up = new Set(placement.up);
  // A move does not end while one of the partition's replicas is down.
  const movable = placement.partitions.filter(
    ({ replicas, inSync }) => inSync.length > 0 && replicas.every((broker) => up.has(broker)),
  );
  spreadOverRacks(placement, movable);
  evenLoad(placement, movable, by);
  evenLeaders(placement, movable);
}

function spreadOverRacks(placement: Placement, partitions: PlacedPartition[]): void {
  const racks = placement.spread(placement.up);
  for (const partition of partitions) {
    let replicas = placement.replicas(partition);
    while (placement.spread(replicas) < Math.min(replicas.length, racks)) {
      const leaver = placement.leaver({ ...partition, inSync: replicas }, replicas);
      replicas = replaced(replicas, leaver, placement.newcomer(without(replicas, leaver), leaver) as number);
      if (!placement.assign(partition, replicas)) return;
    }
  }
}

/** Each step takes a replica from the fullest broker to the emptiest that may have it, and narrows their gap. */
function evenLoad(placement: Placement, partitions: PlacedPartition[], by: "replicas" | "size"): void {
  const bySize = by === "size";
  const loadOf = (broker: number) => placement.load(broker)[bySize ? "bytes" : "replicas"];
  const mean = placement.up.reduce((sum, broker) => sum + loadOf(broker), 0) / placement.up.length;
  const tolerance = bySize ? mean * SIZE_TOLERANCE : 1;
  // Counts are evened with the smallest partitions, and sizes with the fewest.
  const ordered = partitions
    .filter(({ bytes }) => !bySize || bytes)
    .sort((a, b) => ((a.bytes ?? 0) - (b.bytes ?? 0)) * (bySize ? -1 : 1));

  function step(held: Map<number, Set<PlacedPartition>>, hopeless: Set<string>): boolean {
    const brokers = placement.up.toSorted((a, b) => loadOf(a) - loadOf(b));
    for (const from of brokers.toReversed()) {
      for (const to of brokers) {
        const gap = loadOf(from) - loadOf(to);
        if (gap <= tolerance) break;
        if (hopeless.has(`${from} ${to}`)) continue;
        for (const partition of held.get(from) ?? []) {
          const replicas = placement.replicas(partition);
          if (replicas.includes(to) || (bySize && 2 * (partition.bytes ?? 0) > gap + tolerance)) continue;
          const moved = replaced(replicas, from, to);
          if (placement.spread(moved) < placement.spread(replicas)) continue;
          held.get(from)?.delete(partition);
          return placement.assign(partition, moved);
        }
        hopeless.add(`${from} ${to}`);
      }
    }
    return false;
  }

  // A pair that had nothing to trade is tried again only in the next round, which keeps a round linear.
  for (let moved = true; moved && !placement.partial; ) {
    const held = new Map(placement.up.map((broker) => [broker, new Set<PlacedPartition>()]));
    for (const partition of ordered) {
      for (const broker of placement.replicas(partition)) held.get(broker)?.add(partition);
    }
    const hopeless = new Set<string>();
    moved = false;
    while (step(held, hopeless)) moved = true;
  }
}

/** Only the order of replicas changes, which copies nothing. */
function evenLeaders(placement: Placement, partitions: PlacedPartition[]): void {
  const leads = (broker: number) => placement.load(broker).preferredLeaders;
  for (let moved = true; moved && !placement.partial; ) {
    moved = false;
    for (const partition of partitions) {
      const replicas = placement.replicas(partition);
      const idlest = replicas.reduce((best, broker) => (leads(broker) < leads(best) ? broker : best));
      if (leads(replicas[0] as number) - leads(idlest) < 2) continue;
      moved = placement.assign(partition, [idlest, ...without(replicas, idlest)]) || moved;
    }
  }
}
