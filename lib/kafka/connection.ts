import { connect, type Socket } from "node:net";
import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { correlationIdOf, decodeResponse, encodeRequest, FrameSplitter } from "@/lib/wire/frames";
import { ApiVersions, Fetch, OffsetCommit, OffsetFetch, Produce } from "@/lib/wire/messages";
import { type Address, formatAddress } from "./address";
import { ConnectionError, type ConnectionProblem, KafkaError } from "./errors";

export interface ConnectionOptions {
  clientId: string;
  /** For the TCP connection and the first answer together. */
  connectTimeoutMs: number;
  requestTimeoutMs: number;
}

const MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

/** Later versions name topics by id, which nothing here needs, and which old brokers lack. */
const LAST_VERSION_WITH_NAMES = new Map([
  [Produce.key, 12],
  [Fetch.key, 12],
  [OffsetCommit.key, 9],
  [OffsetFetch.key, 9],
]);

const SOCKET_PROBLEMS: Record<string, ConnectionProblem> = {
  ENOTFOUND: "unknown-host",
  EAI_AGAIN: "unknown-host",
  ECONNREFUSED: "refused",
  ETIMEDOUT: "timeout",
  ECONNRESET: "closed",
  EPIPE: "closed",
};

interface InFlight {
  timeoutMs: number;
  accept(frame: Buffer): void;
  reject(error: Error): void;
}

/** One socket to one broker. Requests are pipelined, and a broker answers them in order. */
export class Connection {
  /** Why it ended, once it has. */
  failure: ConnectionError | undefined;
  readonly address: string;
  private readonly socket: Socket;
  private readonly frames = new FrameSplitter(MAX_RESPONSE_BYTES);
  private readonly inFlight = new Map<number, InFlight>();
  private brokerVersions = new Map<number, { minVersion: number; maxVersion: number }>();
  private nextCorrelationId = 0;
  private timer: NodeJS.Timeout | undefined;
  /** Settles when the broker has told its versions. */
  readonly ready: Promise<Connection>;

  constructor(
    address: Address,
    private readonly options: ConnectionOptions,
  ) {
    this.address = formatAddress(address);
    this.socket = connect({ ...address, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 })
      .on("data", (chunk: Buffer) => this.receive(chunk))
      .on("error", (error: NodeJS.ErrnoException) => {
        this.fail(SOCKET_PROBLEMS[error.code ?? ""] ?? "failed", error);
      })
      .on("close", () => this.fail("closed"));
    this.ready = this.negotiate();
  }

  /** The newest version that both sides speak, if there is one. */
  versionOf(api: Api): number | undefined {
    const theirs = this.brokerVersions.get(api.key);
    if (!theirs) return undefined;
    const version = Math.min(theirs.maxVersion, LAST_VERSION_WITH_NAMES.get(api.key) ?? api.versions.max);
    return version >= Math.max(theirs.minVersion, api.versions.min) ? version : undefined;
  }

  /** `waitMs` is how long the request itself lets the broker hold its answer. */
  send<A extends Api>(api: A, request: RequestInput<A>, waitMs = 0): Promise<ResponseOf<A>> {
    return this.consume(api, request, (response) => response, waitMs);
  }

  /** Hands a large answer to `use` as it is decoded. Passed through a promise, it outlives the young generation. */
  async consume<A extends Api, Result>(
    api: A,
    request: RequestInput<A>,
    use: (response: ResponseOf<A>) => Result,
    waitMs = 0,
  ): Promise<Result> {
    const version = this.versionOf(api);
    if (version === undefined) {
      throw new KafkaError(ErrorCode.UnsupportedVersion, `${this.address} does not offer API ${api.key}`);
    }
    return this.exchange(api, version, request, this.options.requestTimeoutMs + waitMs, use);
  }

  close(): void {
    this.fail("closed");
  }

  private async negotiate(): Promise<Connection> {
    // Every broker answers version 0, and later ones add nothing that is used here.
    const { connectTimeoutMs } = this.options;
    const apiKeys = await this.exchange(ApiVersions, 0, {}, connectTimeoutMs, (answer) => answer.apiKeys);
    this.brokerVersions = new Map(apiKeys.map((range) => [range.apiKey, range]));
    return this;
  }

  private exchange<A extends Api, Result>(
    api: A,
    version: number,
    request: RequestInput<A>,
    timeoutMs: number,
    use: (response: ResponseOf<A>) => Result,
  ) {
    if (this.failure) throw this.failure;
    const correlationId = this.nextCorrelationId;
    this.nextCorrelationId = (correlationId + 1) % 2 ** 31;
    const pieces = encodeRequest(api, { version, correlationId, clientId: this.options.clientId }, request);
    this.socket.cork();
    for (const piece of pieces) this.socket.write(piece);
    this.socket.uncork();
    return new Promise<Result>((resolve, reject) => {
      const accept = (frame: Buffer) => resolve(use(decodeResponse(api, version, frame)));
      this.inFlight.set(correlationId, { timeoutMs, accept, reject });
      if (this.inFlight.size === 1) this.watchOldest();
    });
  }

  private receive(chunk: Buffer): void {
    try {
      this.frames.push(chunk);
      for (let frame = this.frames.next(); frame; frame = this.frames.next()) {
        const correlationId = correlationIdOf(frame);
        const request = this.inFlight.get(correlationId);
        if (!request) throw new Error(`An answer to request ${correlationId}, which is not open`);
        request.accept(frame);
        this.inFlight.delete(correlationId);
        this.watchOldest();
      }
    } catch (error) {
      this.fail("not-kafka", error);
    }
  }

  /** A request's time starts when its turn comes, so a long pipeline is no time-out. */
  private watchOldest(): void {
    clearTimeout(this.timer);
    const [oldest] = this.inFlight.values();
    if (oldest) this.timer = setTimeout(() => this.fail("timeout"), oldest.timeoutMs);
  }

  private fail(problem: ConnectionProblem, cause?: unknown): void {
    this.failure ??= new ConnectionError(problem, this.address, { cause });
    clearTimeout(this.timer);
    this.socket.destroy();
    for (const request of this.inFlight.values()) request.reject(this.failure);
    this.inFlight.clear();
  }
}
