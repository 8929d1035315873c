import { MalformedError, Reader } from "@/lib/wire/codec";
import {
  encodeResponse,
  FrameSplitter,
  type RequestHeader,
  readRequest,
  readRequestHeader,
} from "@/lib/wire/frames";
import { ApiVersions, SaslAuthenticate, SaslHandshake } from "@/lib/wire/messages";
import { HANDLERS } from "../apis";
import { unsupportedVersionReply } from "../apis/api-versions";
import type { Call, Flow, Handler } from "../apis/handler";
import type { Broker } from "../broker";
import { Refusal } from "../refusal";
import { sleep } from "../system/clock";
import type { Session } from "./session";

/** All the arrays of one request together. */
const MAX_REQUEST_ENTRIES = 1_000_000;
/** Past these, a connection is not read until its client has taken its replies. */
const MAX_PENDING_REPLIES = 1024;
const MAX_UNSENT_BYTES = 1024 * 1024;
const MAX_READ_AHEAD_BYTES = 256 * 1024;
const BEFORE_AUTHENTICATION = [ApiVersions.key, SaslHandshake.key, SaslAuthenticate.key];

/** What a connection needs of a socket. */
export interface Transport {
  /** Returns false if the client is behind. `Connection.onDrain` must then follow. */
  write(pieces: Buffer[], onWritten?: () => void): boolean;
  setReading(isReading: boolean): void;
  /** A gentle close still sends what was written. */
  close(isGentle: boolean): void;
}

/** Empty while its request is at work. */
interface Reply {
  pieces?: Buffer[];
}

/** Runs one client's requests in order, and answers them in order. */
export class Connection implements Flow {
  /** On the monotonic clock. A trickle of bytes does not count. */
  lastFrameAtMs: number;
  private readonly frames: FrameSplitter;
  private readonly replies: Reply[] = [];
  private unsentBytes = 0;
  /** A request that waits for the earlier ones to be answered. */
  private heldFrame?: Buffer;
  private onReplyWritten?: () => void;
  private holds = 0;
  private isBackedUp = false;
  private isReading = true;
  private isPumpDue = false;
  private isEnding = false;
  private isClosed = false;

  constructor(
    private readonly broker: Broker,
    readonly session: Session,
    private readonly transport: Transport,
  ) {
    this.frames = new FrameSplitter(0, broker.buffers);
    this.lastFrameAtMs = broker.host.clock.monotonicMs();
  }

  get bufferedBytes(): number {
    return this.frames.buffered;
  }

  get isWaitingForUs(): boolean {
    return this.replies.length > 0 && !this.isBackedUp;
  }

  /** The chunk is only lent: a handler that needs a request's record batches after it returns must copy them. */
  onData(chunk: Buffer): void {
    this.frames.push(chunk);
    this.pump();
    this.frames.release(chunk);
  }

  onDrain(): void {
    this.isBackedUp = false;
    this.pump();
  }

  wake(): void {
    this.pumpSoon();
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.transport.close(this.isEnding);
    this.session.onClose?.();
  }

  hold(until: Promise<unknown>): void {
    this.holds++;
    const release = () => {
      this.holds--;
      this.pumpSoon();
    };
    until.then(release, release);
  }

  pause(delayMs: number): void {
    if (delayMs > 0) this.hold(sleep(this.broker.host.clock, delayMs));
  }

  afterReply(onWritten: () => void): void {
    this.onReplyWritten = onWritten;
  }

  endAfterReplies(): void {
    this.isEnding = true;
  }

  private get isBlocked(): boolean {
    const isFull = this.replies.length >= MAX_PENDING_REPLIES || this.unsentBytes >= MAX_UNSENT_BYTES;
    return this.holds > 0 || this.broker.isPaused || this.isBackedUp || this.isEnding || isFull;
  }

  private pump(): void {
    if (this.isClosed) return;
    try {
      do this.runRequests();
      while (this.sendReplies() && (this.heldFrame || this.frames.buffered > 0));
    } catch (error) {
      this.fail(error);
    }
    if (this.isEnding && this.replies.length === 0) this.close();
    const isWaiting = this.isBlocked || this.heldFrame !== undefined;
    const shouldRead = !isWaiting || this.frames.buffered < MAX_READ_AHEAD_BYTES;
    if (shouldRead !== this.isReading) this.transport.setReading(shouldRead);
    this.isReading = shouldRead;
  }

  /** Replies that a single sync releases go out in a single write. */
  private pumpSoon(): void {
    if (this.isPumpDue) return;
    this.isPumpDue = true;
    process.nextTick(() => {
      this.isPumpDue = false;
      this.pump();
    });
  }

  private runRequests(): void {
    const { limits } = this.broker;
    while (!this.isBlocked) {
      this.frames.maxFrameBytes = this.session.isAuthenticated ? limits.frameBytes : limits.saslFrameBytes;
      const { heldFrame } = this;
      const frame = heldFrame ?? this.frames.next();
      this.heldFrame = undefined;
      if (!frame) return;
      this.lastFrameAtMs = this.broker.host.clock.monotonicMs();
      if (this.session.sasl?.usesBareFrames) {
        this.answerBareToken(frame);
        continue;
      }
      const reader = new Reader(frame, MAX_REQUEST_ENTRIES);
      const header = readRequestHeader(reader);
      const handler = this.handlerFor(header);
      if (!handler?.isPipelined && this.replies.length > 0) {
        this.heldFrame = heldFrame ?? Buffer.from(frame);
        return;
      }
      if (handler) this.run(handler, header, reader);
      else this.queue(encodeResponse(ApiVersions, { ...header, version: 0 }, unsupportedVersionReply));
    }
  }

  /** Undefined for an ApiVersions from the future, the one unknown request that has an answer. */
  private handlerFor({ apiKey, version }: RequestHeader): Handler | undefined {
    const handler = HANDLERS.get(apiKey);
    if (!handler || version < handler.api.versions.min || version > handler.api.versions.max) {
      if (apiKey === ApiVersions.key) return undefined;
      throw new MalformedError(`Version ${version} of API ${apiKey} is not served`);
    }
    const mayUseAll = this.session.isAuthenticated && this.lastFrameAtMs < this.session.expiresAtMs;
    if (!mayUseAll && !BEFORE_AUTHENTICATION.includes(apiKey))
      throw new MalformedError("It has not authenticated");
    return handler;
  }

  private run({ api, handle, isPipelined }: Handler, header: RequestHeader, reader: Reader): void {
    const { broker, session, lastFrameAtMs: startedAtMs } = this;
    const call: Call = {
      version: header.version,
      clientId: header.clientId ?? "",
      clientHost: `/${session.host}`,
      frameBytes: reader.buffer.length,
      rights: session.rights,
      session,
      flow: this,
    };
    const request = readRequest(api, header.version, reader);
    const encode = (response: unknown) => {
      broker.meter?.note(api.key, request, response, broker.host.clock.monotonicMs() - startedAtMs);
      return response ? encodeResponse(api, header, response as never) : [];
    };
    const result = handle(request as never, broker, call);
    if (!(result instanceof Promise)) {
      this.queue(encode(result));
      return;
    }
    const reply = this.queue();
    const answered = result
      .then((response) => {
        this.fill(reply, encode(response));
        this.pumpSoon();
      })
      .catch((error) => this.fail(error));
    if (!isPipelined) this.hold(answered);
  }

  private answerBareToken(token: Buffer): void {
    const answer = this.session.sasl?.step(token) ?? Buffer.alloc(0);
    const size = Buffer.alloc(4);
    size.writeInt32BE(answer.length);
    this.queue([size, answer]);
  }

  private queue(pieces?: Buffer[]): Reply {
    const reply: Reply = { pieces: undefined };
    this.replies.push(reply);
    if (pieces) this.fill(reply, pieces);
    return reply;
  }

  private fill(reply: Reply, pieces: Buffer[]): void {
    reply.pieces = pieces;
    for (const piece of pieces) this.unsentBytes += piece.length;
  }

  /** Returns whether any reply was ready. */
  private sendReplies(): boolean {
    if (!this.replies[0]?.pieces || this.broker.isPaused) return false;
    const pieces: Buffer[] = [];
    while (this.replies[0]?.pieces)
      for (const piece of this.replies.shift()?.pieces ?? []) pieces.push(piece);
    for (const piece of pieces) this.unsentBytes -= piece.length;
    if (pieces.length > 0) this.isBackedUp = !this.transport.write(pieces, this.onReplyWritten);
    this.onReplyWritten = undefined;
    return true;
  }

  private fail(error: unknown): void {
    if (this.isClosed) return;
    const isClientsFault = error instanceof MalformedError || error instanceof Refusal;
    const detail = isClientsFault ? error.message : (error as Error).stack;
    this.broker.host.report(
      isClientsFault ? "info" : "error",
      `Closed a connection from ${this.session.host}: ${detail}`,
    );
    // The requests before the bad one were served, so their replies still go out.
    this.sendReplies();
    this.isEnding = !this.isBackedUp;
    this.close();
  }
}
