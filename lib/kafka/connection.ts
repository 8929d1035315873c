import { connect, isIP, type OnReadOpts, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import { correlationIdOf, decodeResponse, encodeRequest, FrameSplitter } from "@/lib/wire/frames";
import { ApiVersions, Fetch, OffsetCommit, OffsetFetch, Produce } from "@/lib/wire/messages";
import { type Address, formatAddress } from "./address";
import { type Diagnosis, diagnoseClose, diagnoseError, isTlsAlert, type Stage } from "./diagnosis";
import { ConnectionError, KafkaError } from "./errors";
import { authenticate } from "./security/authenticate";
import type { Login } from "./security/login";
import type { Security } from "./security/settings";
import { spareFrames } from "./spare-frames";

export interface ConnectionOptions {
  clientId: string;
  /** For the TCP connection and the first answer together. */
  connectTimeoutMs: number;
  requestTimeoutMs: number;
  security?: Security | undefined;
}

const MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

/** Later versions name topics by id, which nothing here needs, and which old brokers lack. */
const LAST_VERSION_WITH_NAMES = new Map([
  [Produce.key, 12],
  [Fetch.key, 12],
  [OffsetCommit.key, 9],
  [OffsetFetch.key, 9],
]);

/** The login is renewed once this much of its session has passed. */
const SESSION_USE = 0.8;

/** Takes the start of every answer, which is copied out before the next read. */
const readBuffer = Buffer.allocUnsafeSlow(256 * 1024);

function openSocket(address: Address, tls: Security["tls"], onread: OnReadOpts): Socket {
  // A proxy in front of the brokers routes by the name in the handshake, which may not be an IP address.
  const servername = isIP(address.host) ? undefined : address.host;
  const options = { ...address, onread };
  const socket = tls ? connectTls({ ...options, ...tls, servername }) : connect(options);
  return socket.setNoDelay(true).setKeepAlive(true, 60_000);
}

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
  private readonly frames = new FrameSplitter(MAX_RESPONSE_BYTES, spareFrames);
  private readonly inFlight = new Map<number, InFlight>();
  private brokerVersions = new Map<number, { minVersion: number; maxVersion: number }>();
  private nextCorrelationId = 0;
  private timer: NodeJS.Timeout | undefined;
  private stage: Stage = "connecting";
  /** On the wall clock, as the broker's session runs out while this machine sleeps. */
  private renewLoginAt = Number.POSITIVE_INFINITY;
  private renewal: Promise<void> | undefined;
  /** Ends the wait for a token when the connection fails. */
  private abandonLogin: ((failure: ConnectionError) => void) | undefined;
  /** Settles when the broker has told its versions and taken the login. */
  readonly ready: Promise<Connection>;

  constructor(
    address: Address,
    private readonly options: ConnectionOptions,
  ) {
    this.address = formatAddress(address);
    const { tls } = options.security ?? {};
    this.socket = openSocket(address, tls, {
      buffer: () => this.frames.room ?? readBuffer,
      callback: (length, buffer) => {
        this.receive(length, buffer);
        return true;
      },
    })
      .on("connect", () => (this.stage = tls ? "handshaking" : "connected"))
      .on("secureConnect", () => (this.stage = "connected"))
      .on("error", (error) => this.fail(diagnoseError(error, this.stage, Boolean(tls)), error))
      .on("close", () => this.fail(diagnoseClose(this.stage, Boolean(tls))));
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
    const login = this.options.security?.login;
    if (login && Date.now() >= this.renewLoginAt) {
      this.renewal ??= this.logIn(login).finally(() => (this.renewal = undefined));
    }
    // No other request may come between the messages of a login.
    if (this.renewal) await this.renewal;
    return this.exchange(api, this.needVersion(api), request, this.options.requestTimeoutMs + waitMs, use);
  }

  close(): void {
    this.fail({ problem: "closed" });
  }

  private needVersion(api: Api): number {
    const version = this.versionOf(api);
    if (version !== undefined) return version;
    throw new KafkaError(ErrorCode.UnsupportedVersion, `${this.address} does not offer API ${api.key}`);
  }

  private async negotiate(): Promise<Connection> {
    // Every broker answers version 0, and later ones add nothing that is used here.
    const { connectTimeoutMs } = this.options;
    const apiKeys = await this.exchange(ApiVersions, 0, {}, connectTimeoutMs, (answer) => answer.apiKeys);
    this.brokerVersions = new Map(apiKeys.map((range) => [range.apiKey, range]));
    const login = this.options.security?.login;
    this.stage = login ? "logging-in" : "greeted";
    if (login) await this.logIn(login);
    return this;
  }

  private async logIn(login: Login): Promise<void> {
    const send = <A extends Api>(api: A, request: RequestInput<A>) =>
      this.exchange(api, this.needVersion(api), request, this.options.requestTimeoutMs, (answer) => answer);
    try {
      const sessionMs = await new Promise<number>((resolve, reject) => {
        this.abandonLogin = reject;
        authenticate(send, login).then(resolve, reject);
      });
      this.renewLoginAt = Date.now() + sessionMs * SESSION_USE;
      this.stage = "working";
    } catch (error) {
      this.fail({ problem: "sasl", reason: (error as Error).message }, error);
      throw this.failure;
    }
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

  private receive(length: number, buffer: Uint8Array): void {
    if (this.stage === "greeted") this.stage = "working";
    const chunk = buffer === readBuffer ? Buffer.from(readBuffer.subarray(0, length)) : undefined;
    try {
      if (chunk) this.frames.push(chunk);
      else this.frames.filled(length);
      for (let frame = this.frames.next(); frame; frame = this.frames.next()) {
        const correlationId = correlationIdOf(frame);
        const request = this.inFlight.get(correlationId);
        if (!request) throw new Error(`An answer to request ${correlationId}, which is not open`);
        request.accept(frame);
        this.inFlight.delete(correlationId);
        this.watchOldest();
      }
    } catch (error) {
      this.fail({ problem: chunk && isTlsAlert(chunk) ? "tls-expected" : "not-kafka" }, error);
    }
  }

  /** A request's time starts when its turn comes, so a long pipeline is no time-out. */
  private watchOldest(): void {
    clearTimeout(this.timer);
    const [oldest] = this.inFlight.values();
    if (oldest) this.timer = setTimeout(() => this.fail({ problem: "timeout" }), oldest.timeoutMs);
  }

  private fail({ problem, reason }: Diagnosis, cause?: unknown): void {
    this.failure ??= new ConnectionError(problem, this.address, { cause, reason });
    this.abandonLogin?.(this.failure);
    clearTimeout(this.timer);
    this.socket.destroy();
    for (const request of this.inFlight.values()) request.reject(this.failure);
    this.inFlight.clear();
  }
}
