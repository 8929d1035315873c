/** A page ends early rather than hold more text than this. */
export const MAX_PAGE_CHARACTERS = 16 * 1024 * 1024;

/** A message in the form that a page gives it, with its place. */
export interface Candidate<Item> {
  item: Item;
  offset: number;
  timestamp: number;
  characters: number;
}

interface Entry<Item> {
  candidate: Candidate<Item>;
  partition: number;
  rank: number;
}

/**
 * Picks the first messages by time from partitions that arrive in any order, and holds no more than those.
 * A message ranks no earlier than the one before it, so each partition gives a run without holes
 * whatever its timestamps, and one offset for each partition says where the next page starts.
 */
export class Merge<Item> {
  private kept: Entry<Item>[] = [];
  private keptCharacters = 0;
  private readonly ranks = new Map<number, number>();
  private readonly closed = new Set<number>();
  private readonly sign: number;
  private characters = MAX_PAGE_CHARACTERS;
  /** Nothing from this rank on can get a place. */
  private threshold = Number.POSITIVE_INFINITY;

  /** `positions` follows what has been taken. `onClose` tells when a partition has no more to add. */
  constructor(
    readonly positions: Map<number, number>,
    private readonly backward: boolean,
    private room: number,
    private readonly onClose: (partition: number) => void,
  ) {
    this.sign = backward ? -1 : 1;
  }

  get isFull(): boolean {
    return this.room === 0 || this.characters <= 0;
  }

  /** The next matches of a partition, which has now been read up to `position` and `timestamp`. */
  offer(
    partition: number,
    candidates: Candidate<Item>[],
    position: number,
    timestamp: number | undefined,
  ): void {
    if (this.closed.has(partition)) return;
    this.positions.set(partition, position);
    let rank = this.ranks.get(partition) ?? Number.NEGATIVE_INFINITY;
    for (const candidate of candidates) {
      rank = Math.max(rank, this.sign * candidate.timestamp);
      this.kept.push({ candidate, partition, rank });
      this.keptCharacters += candidate.characters;
    }
    this.ranks.set(partition, rank);
    const hasEnough = this.kept.length >= this.room || this.keptCharacters >= this.characters;
    if (candidates.length > 0 && hasEnough) this.prune();
    const reached = Math.max(rank, timestamp === undefined ? rank : this.sign * timestamp);
    if (reached >= this.threshold) this.close(partition);
  }

  /** Gives away what it holds. Better ones that come later can then only follow them. */
  take(): Item[] {
    const items = this.sorted().map(({ candidate }) => candidate.item);
    this.room -= items.length;
    this.characters -= this.keptCharacters;
    [this.kept, this.keptCharacters] = [[], 0];
    return items;
  }

  /** The sort is stable, which keeps each partition in order. */
  private sorted(): Entry<Item>[] {
    return this.kept.sort((a, b) => a.rank - b.rank || this.sign * (a.partition - b.partition));
  }

  private prune(): void {
    const kept = this.sorted();
    for (let last = kept.at(-1); last; last = kept.at(-1)) {
      const { characters, offset } = last.candidate;
      if (kept.length <= this.room && this.keptCharacters - characters < this.characters) break;
      kept.pop();
      this.keptCharacters -= characters;
      this.positions.set(last.partition, offset + Number(this.backward));
      this.close(last.partition);
    }
    this.threshold = kept.at(-1)?.rank ?? Number.NEGATIVE_INFINITY;
  }

  private close(partition: number): void {
    if (!this.closed.has(partition)) this.onClose(partition);
    this.closed.add(partition);
  }
}
