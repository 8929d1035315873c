import { correlationIdOf, decodeResponse, encodeRequest, FrameSplitter } from "@/lib/wire/frames";
import { Connection } from "../network/connection";
import { Session } from "../network/session";

export class Disconnected extends Error {}

/** A connection without a socket. Requests and replies still go through their bytes. */
export class TestClient {
  isClosed = false;
  /** Cleared to play a client that does not read. */
  isReading = true;
  isBeingRead = true;
  clientId = "test";
  waiting = new Map();
  nextId = 0;
  frames = new FrameSplitter(2 ** 30);

  constructor(broker, endpoint = { name: "PLAINTEXT", advertised: { host: "127.0.0.1", port: 9092 } }) {
    this.connection = new Connection(broker, new Session(endpoint, "127.0.0.1", broker.authorizer), {
      write: (pieces, onWritten) => {
        this.frames.push(Buffer.concat(pieces));
        onWritten?.();
        for (let frame = this.frames.next(); frame; frame = this.frames.next()) {
          this.waiting.get(correlationIdOf(frame))?.resolve(frame);
          this.waiting.delete(correlationIdOf(frame));
        }
        return this.isReading;
      },
      setReading: (isBeingRead) => {
        this.isBeingRead = isBeingRead;
      },
      close: () => this.drop(),
    });
  }

  async send(api, request, version = api.versions.max) {
    if (this.isClosed) throw new Disconnected();
    const header = { version, correlationId: this.nextId++, clientId: this.clientId };
    const frame = await new Promise((resolve, reject) => {
      this.waiting.set(header.correlationId, { resolve, reject });
      // As a socket does, it reuses the memory at once.
      const chunk = Buffer.from(new Uint8Array(Buffer.concat(encodeRequest(api, header, request))).buffer);
      this.connection.onData(chunk);
      chunk.fill(0xff);
    });
    return decodeResponse(api, version, frame);
  }

  /** Whatever the broker still says is not heard. */
  drop() {
    this.isClosed = true;
    for (const { reject } of this.waiting.values()) reject(new Disconnected());
    this.waiting.clear();
  }
}
