import type { Message } from "@/lib/contract/messages-fields";

/** A page ends early rather than hold more text than this. */
export const MAX_PAGE_CHARACTERS = 16 * 1024 * 1024;

export const charactersOf = ({ key, value, headers }: Message) =>
  headers.reduce(
    (sum, header) => sum + header.key.length + (header.value?.length ?? 0),
    (key?.length ?? 0) + (value?.length ?? 0),
  );

interface Entry {
  message: Message;
  rank: number;
}

/**
 * Picks the first messages by time from partitions that arrive in any order, and holds no more than those.
 * A message ranks no earlier than the one before it, so each partition gives a run without holes
 * whatever its timestamps, and one offset for each partition says where the next page starts.
 */
export class Merge {
  private kept: Entry[] = [];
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
  offer(partition: number, messages: Message[], position: number, timestamp: number | undefined): void {
    if (this.closed.has(partition)) return;
    this.positions.set(partition, position);
    let rank = this.ranks.get(partition) ?? Number.NEGATIVE_INFINITY;
    for (const message of messages) {
      rank = Math.max(rank, this.sign * message.timestamp);
      this.kept.push({ message, rank });
    }
    this.ranks.set(partition, rank);
    if (messages.length > 0) this.prune();
    const reached = Math.max(rank, timestamp === undefined ? rank : this.sign * timestamp);
    if (reached >= this.threshold) this.close(partition);
  }

  /** Gives away what it holds. Better ones that come later can then only follow them. */
  take(): Message[] {
    const messages = this.kept.map(({ message }) => message);
    this.kept = [];
    this.room -= messages.length;
    for (const message of messages) this.characters -= charactersOf(message);
    return messages;
  }

  private prune(): void {
    // The sort is stable, which keeps each partition in order.
    this.kept.sort((a, b) => a.rank - b.rank || this.sign * (a.message.partition - b.message.partition));
    let count = 0;
    let left = this.characters;
    for (const { message } of this.kept) {
      if (count === this.room || left <= 0) break;
      count++;
      left -= charactersOf(message);
    }
    if (count === this.room || left <= 0)
      this.threshold = this.kept[count - 1]?.rank ?? Number.NEGATIVE_INFINITY;
    for (const { message } of this.kept.splice(count).reverse()) {
      this.positions.set(message.partition, Number(message.offset) + Number(this.backward));
      this.close(message.partition);
    }
  }

  private close(partition: number): void {
    if (!this.closed.has(partition)) this.onClose(partition);
    this.closed.add(partition);
  }
}
