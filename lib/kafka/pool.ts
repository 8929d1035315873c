import { setTimeout as delay } from "node:timers/promises";
import { type Address, formatAddress } from "./address";
import { Connection, type ConnectionOptions } from "./connection";
import { ConnectionError } from "./errors";

/** How long a caller waits for a broker that failed last time. The attempt goes on without it. */
const RETRY_WAIT_MS = 250;

interface Peer {
  lanes: Map<string, Connection>;
  /** Set until the broker answers again. */
  failure?: ConnectionError | undefined;
}

/** Kept connections, one for each broker and lane. A dead broker costs its time-out once, not on every call. */
export class Pool {
  private readonly peers = new Map<string, Peer>();
  private closed = false;

  constructor(private readonly options: ConnectionOptions) {}

  async connection(address: Address, lane: string): Promise<Connection> {
    const key = formatAddress(address);
    if (this.closed) throw new ConnectionError("closed", key);
    const peer: Peer = this.peers.get(key) ?? { lanes: new Map() };
    this.peers.set(key, peer);

    let connection = peer.lanes.get(lane);
    if (!connection || connection.failure) {
      // Brokers close idle connections, so only a time-out counts against one.
      if (connection?.failure?.problem === "timeout") peer.failure = connection.failure;
      connection = new Connection(address, this.options);
      peer.lanes.set(lane, connection);
    }
    const ready = connection.ready.then(
      (opened: Connection) => {
        peer.failure = undefined;
        return opened;
      },
      (error: ConnectionError) => {
        peer.failure = error;
        throw error;
      },
    );
    const { failure } = peer;
    if (!failure) return ready;
    return Promise.race([ready, delay(RETRY_WAIT_MS, 0, { ref: false }).then(() => Promise.reject(failure))]);
  }

  hasFailed(address: Address): boolean {
    return this.peers.get(formatAddress(address))?.failure !== undefined;
  }

  /** Closes the connections to every other address. */
  keepOnly(addresses: Address[]): void {
    const kept = new Set(addresses.map(formatAddress));
    for (const [key, peer] of this.peers) {
      if (kept.has(key)) continue;
      for (const connection of peer.lanes.values()) connection.close();
      this.peers.delete(key);
    }
  }

  close(): void {
    this.closed = true;
    this.keepOnly([]);
  }
}
