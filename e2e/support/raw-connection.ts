import { connect, type Socket } from "node:net";
import type { Api, RequestInput, ResponseOf } from "@/lib/wire/api";
import { decodeResponse, encodeRequest, FrameSplitter } from "@/lib/wire/frames";

const MAX_FRAME_BYTES = 1024 ** 3;

/** A connection that sends exactly what it is told: no negotiation, routing or retries. */
export class RawConnection {
  closed = false;
  private readonly socket: Socket;
  private readonly waiting: ((frame: Buffer | undefined) => void)[] = [];
  private correlationId = 0;

  constructor(
    port: number,
    private readonly clientId: string | null = "raw",
  ) {
    const splitter = new FrameSplitter(MAX_FRAME_BYTES);
    this.socket = connect({ port, host: "127.0.0.1", noDelay: true });
    this.socket.on("data", (chunk: Buffer) => {
      splitter.push(chunk);
      for (let frame = splitter.next(); frame; frame = splitter.next()) this.waiting.shift()?.(frame);
    });
    // A reset is followed by "close", which is all that callers need to know.
    this.socket.on("error", () => {});
    this.socket.on("close", () => {
      this.closed = true;
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    });
  }

  encode<A extends Api>(api: A, version: number, request: RequestInput<A>) {
    const header = { version, correlationId: this.correlationId++, clientId: this.clientId };
    return Buffer.concat(encodeRequest(api, header, request));
  }

  write(bytes: Buffer) {
    this.socket.write(bytes);
  }

  /** The next frame, or undefined if the broker closes the connection instead. */
  async exchange(bytes: Buffer) {
    if (this.closed) return undefined;
    this.write(bytes);
    return new Promise<Buffer | undefined>((resolve) => this.waiting.push(resolve));
  }

  async send<A extends Api>(
    api: A,
    request: RequestInput<A>,
    version = api.versions.max,
  ): Promise<ResponseOf<A>> {
    const frame = await this.exchange(this.encode(api, version, request));
    if (!frame) throw new Error(`The broker closed the connection on a request with key ${api.key}`);
    return decodeResponse(api, version, frame);
  }

  close() {
    this.socket.destroy();
  }
}

/** One request on a connection of its own. */
export async function ask<A extends Api>(
  port: number,
  api: A,
  request: RequestInput<A>,
  version?: number,
): Promise<ResponseOf<A>> {
  const connection = new RawConnection(port);
  return connection.send(api, request, version).finally(() => connection.close());
}
