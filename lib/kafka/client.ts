import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { Metadata } from "@/lib/wire/messages";
import { type Address, parseAddresses } from "./address";
import type { Connection, ConnectionOptions } from "./connection";
import { ConnectionError, KafkaError } from "./errors";
import { Pool } from "./pool";

export interface ClientOptions extends Partial<ConnectionOptions> {
  bootstrapServers: string;
}

export type ClusterMetadata = ResponseOf<typeof Metadata>;
export type TopicMetadata = ClusterMetadata["topics"][number];

interface Cluster {
  pool: Pool;
  bootstrap: Address[];
  brokers: Map<number, Address>;
  /** Asking the same broker each time keeps the metadata from stepping back. */
  lastAnswered?: Address;
}

/** Routes requests to a cluster's brokers. The files beside this one hold the calls. */
export class KafkaClient {
  private constructor(
    private readonly cluster: Cluster,
    private readonly laneName: string,
  ) {}

  /** Connects on first use. */
  static create({ bootstrapServers, ...options }: ClientOptions): KafkaClient {
    const pool = new Pool({
      clientId: "osprey",
      connectTimeoutMs: 5_000,
      requestTimeoutMs: 10_000,
      ...options,
    });
    return new KafkaClient({ pool, bootstrap: parseAddresses(bootstrapServers), brokers: new Map() }, "main");
  }

  /** The same cluster over other connections, since a broker serves each connection one request at a time. */
  lane(name: string): KafkaClient {
    return new KafkaClient(this.cluster, name);
  }

  async broker(id: number): Promise<Connection> {
    const address = this.cluster.brokers.get(id);
    if (!address) throw new KafkaError(ErrorCode.BrokerNotAvailable, `Broker ${id} is not running`);
    return this.cluster.pool.connection(address, this.laneName);
  }

  async send<A extends Api>(broker: number, api: A, request: RequestInput<A>, waitMs?: number) {
    return (await this.broker(broker)).send(api, request, waitMs);
  }

  /** Tries one broker after another, so it is only for requests that may safely be repeated. */
  async sendToAny<A extends Api>(api: A, request: RequestInput<A>): Promise<ResponseOf<A>> {
    const { pool, bootstrap, brokers, lastAnswered } = this.cluster;
    const known = [...(lastAnswered ? [lastAnswered] : []), ...bootstrap, ...brokers.values()];
    const candidates = [
      ...new Map(known.map((address) => [`${address.host} ${address.port}`, address])).values(),
    ];
    candidates.sort((a, b) => Number(pool.hasFailed(a)) - Number(pool.hasFailed(b)));

    let firstFailure: unknown;
    for (const address of candidates) {
      try {
        const response = await (await pool.connection(address, this.laneName)).send(api, request);
        this.cluster.lastAnswered = address;
        return response;
      } catch (error) {
        if (!(error instanceof ConnectionError)) throw error;
        firstFailure ??= error;
      }
    }
    throw firstFailure;
  }

  /** Of the named topics, or of all. It creates nothing, and it teaches the client where the brokers are. */
  async metadata(topics?: string[]): Promise<ClusterMetadata> {
    const metadata = await this.sendToAny(Metadata, {
      topics: topics?.map((name) => ({ name })) ?? null,
      allowAutoTopicCreation: false,
    });
    const { cluster } = this;
    cluster.brokers = new Map(metadata.brokers.map(({ nodeId, host, port }) => [nodeId, { host, port }]));
    cluster.pool.keepOnly([...cluster.bootstrap, ...cluster.brokers.values()]);
    return metadata;
  }

  /** Closes every lane. */
  close(): void {
    this.cluster.pool.close();
  }
}
