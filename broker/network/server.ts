import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import type { Broker } from "../broker";
import { formatAddress, type ListenerConfig } from "../config/listeners";
import { Credentials } from "../security/credentials";
import { certificateNamer, tlsOptions } from "../security/tls";
import { StartError } from "../start-error";
import { type Cancel, repeat } from "../system/clock";
import { Connection } from "./connection";
import { type Endpoint, Session } from "./session";
import { socketTransport, withSharedReadBuffer } from "./socket-transport";

const MAX_IDLE_CHECK_MS = 30_000;
/** A client that has connected has this long to shake hands and sign in. */
const AUTHENTICATION_TIMEOUT_MS = 30_000;
const LISTEN_BACKLOG = 4096;

export const hostOf = (socket: Socket) => (socket.remoteAddress ?? "").replace(/^::ffff:/, "");

/** A broker's listeners, and the limits that its connections share. */
export class BrokerServer {
  private readonly servers: Server[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly socketsByHost = new Map<string, number>();
  /** Each with the bytes that are buffered for it. */
  private readonly connections = new Map<Connection, number>();
  private readonly stopIdleChecks: Cancel;
  private readonly maxBufferedBytes: number;
  private bufferedBytes = 0;

  constructor(private readonly broker: Broker) {
    const idleMs = broker.configs.number("connections.max.idle.ms");
    const limitMs = idleMs < 0 ? Number.POSITIVE_INFINITY : idleMs;
    const intervalMs = Math.min(limitMs / 2, MAX_IDLE_CHECK_MS);
    this.stopIdleChecks = repeat(
      broker.host.clock,
      () => intervalMs,
      () => this.closeIdle(limitMs),
    );
    const maxBytes = broker.configs.number("queued.max.request.bytes");
    this.maxBufferedBytes =
      maxBytes < 0 ? Number.POSITIVE_INFINITY : Math.max(maxBytes, broker.limits.frameBytes);
  }

  /** Returns the listener with the port that the system gave it. */
  async listen(listener: ListenerConfig): Promise<ListenerConfig> {
    const { name, bind, usesSasl, usesTls } = listener;
    const { configs, metadata, host, endpoints } = this.broker;
    const credentials = usesSasl ? new Credentials(name, configs, metadata) : undefined;
    const endpoint = { name, advertised: { ...listener.advertised }, credentials };
    const server = usesTls ? await this.createTlsServer(endpoint) : this.createPlainServer(endpoint);
    this.servers.push(server);
    try {
      await once(
        server.listen({ host: bind.host || undefined, port: bind.port, backlog: LISTEN_BACKLOG }),
        "listening",
      );
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new StartError(
        code === "EADDRINUSE"
          ? `The broker's port ${bind.port} is in use. Stop what is using it, or choose another with --broker-port.`
          : `The broker cannot listen on ${formatAddress(bind)} (${code ?? message}). Choose another address.`,
      );
    }
    server.on("error", (error) =>
      host.report("warn", `The listener ${name} missed a connection: ${error.message}`),
    );
    const { port } = server.address() as AddressInfo;
    endpoint.advertised.port ||= port;
    endpoints.push(endpoint);
    return { ...listener, bind: { ...bind, port }, advertised: endpoint.advertised };
  }

  /** Takes up the requests that came while the broker was paused. */
  resume(): void {
    for (const connection of this.connections.keys()) connection.wake();
  }

  close(): void {
    this.stopIdleChecks();
    for (const server of this.servers) server.close();
    for (const connection of this.connections.keys()) connection.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private createPlainServer(endpoint: Endpoint): Server {
    return createServer({ noDelay: true, pauseOnConnect: true }, (accepted) => {
      const socket = withSharedReadBuffer(accepted);
      this.admit(socket);
      this.serve(socket, endpoint);
    });
  }

  private async createTlsServer(endpoint: Endpoint): Promise<Server> {
    const { configs } = this.broker;
    const tls = await import("node:tls");
    try {
      const nameOf = certificateNamer(configs.ofListener(endpoint.name, "ssl.principal.mapping.rules"));
      const options = {
        ...tlsOptions(configs, endpoint.name),
        noDelay: true,
        handshakeTimeout: AUTHENTICATION_TIMEOUT_MS,
      };
      const server = tls.createServer(options, (socket: TLSSocket) => {
        const name = nameOf(socket);
        if (name === undefined) socket.destroy();
        else this.serve(socket, endpoint, name);
      });
      server.prependListener("connection", (socket: Socket) => this.admit(socket));
      return server.on("tlsClientError", (_error, socket) => socket.destroy());
    } catch (error) {
      throw new StartError(
        `The listener ${endpoint.name} cannot use its TLS settings: ${(error as Error).message}.`,
      );
    }
  }

  private admit(socket: Socket): void {
    const { configs } = this.broker;
    const host = hostOf(socket);
    const fromHost = this.socketsByHost.get(host) ?? 0;
    if (
      this.sockets.size >= configs.number("max.connections") ||
      fromHost >= configs.number("max.connections.per.ip")
    ) {
      socket.destroy();
      return;
    }
    this.sockets.add(socket);
    this.socketsByHost.set(host, fromHost + 1);
    socket.once("close", () => {
      this.sockets.delete(socket);
      const left = (this.socketsByHost.get(host) ?? 1) - 1;
      if (left === 0) this.socketsByHost.delete(host);
      else this.socketsByHost.set(host, left);
    });
  }

  private serve(socket: Socket, endpoint: Endpoint, certificateName?: string): void {
    if (socket.destroyed) return;
    const session = new Session(endpoint, hostOf(socket), this.broker.authorizer, certificateName);
    const recount = () => this.count(connection, connection.bufferedBytes + socket.writableLength);
    const connection = new Connection(this.broker, session, socketTransport(socket, recount));
    this.connections.set(connection, 0);
    socket.on("data", (chunk: Buffer) => {
      connection.onData(chunk);
      recount();
    });
    socket.on("drain", () => {
      connection.onDrain();
      recount();
    });
    // A reset is how many clients say goodbye.
    socket.on("error", () => {});
    socket.once("close", () => this.drop(connection));
  }

  /** When unfinished requests and unread replies fill the memory set aside for them, the largest pays for it. */
  private count(connection: Connection, bytes: number): void {
    const before = this.connections.get(connection);
    if (before === undefined || before === bytes) return;
    this.connections.set(connection, bytes);
    this.bufferedBytes += bytes - before;
    if (this.bufferedBytes <= this.maxBufferedBytes) return;
    const [largest] = [...this.connections].reduce((most, next) => (next[1] > most[1] ? next : most));
    this.broker.host.report(
      "warn",
      `Closed a connection from ${largest.session.host}: queued.max.request.bytes is used up`,
    );
    this.drop(largest);
  }

  private drop(connection: Connection): void {
    this.bufferedBytes -= this.connections.get(connection) ?? 0;
    this.connections.delete(connection);
    connection.close();
  }

  private closeIdle(limitMs: number): void {
    const nowMs = this.broker.host.clock.monotonicMs();
    for (const connection of this.connections.keys()) {
      const allowedMs = connection.session.isAuthenticated
        ? limitMs
        : Math.min(limitMs, AUTHENTICATION_TIMEOUT_MS);
      if (nowMs - connection.lastFrameAtMs > allowedMs && !connection.isWaitingForUs) connection.close();
    }
  }
}
