import type { Api, RequestInput, RequestOf, ResponseInput, ResponseOf } from "./api";
import { isFlexible, MalformedError, nullable, Reader, string, struct, Writer } from "./codec";

const SIZE_BYTES = 4;
const API_VERSIONS_KEY = 18;

/** The client id keeps its old layout even in flexible headers. */
const CLASSIC = { version: 0, flexible: false };
const readClientId = nullable(string).reader(CLASSIC);
const writeClientId = nullable(string).writer(CLASSIC);
const skipTags = struct({}).reader({ version: 0, flexible: true });

export interface RequestHeader {
  apiKey: number;
  version: number;
  correlationId: number;
  clientId: string | null;
}

/** A client must be able to read an ApiVersions reply before it knows the broker's versions. */
const hasResponseTags = (api: Api, version: number) =>
  api.key !== API_VERSIONS_KEY && isFlexible(api.versions, version);

function startFrame(): Writer {
  const writer = new Writer();
  writer.int32(0);
  return writer;
}

function finishFrame(writer: Writer): Buffer[] {
  const pieces = writer.finish();
  (pieces[0] as Buffer).writeInt32BE(writer.length - SIZE_BYTES);
  return pieces;
}

/** A whole frame, size included, as pieces to write in order. */
export function encodeRequest<A extends Api>(
  api: A,
  { version, correlationId, clientId }: Omit<RequestHeader, "apiKey">,
  request: RequestInput<A>,
): Buffer[] {
  const writer = startFrame();
  writer.int16(api.key);
  writer.int16(version);
  writer.int32(correlationId);
  writeClientId(writer, clientId);
  if (isFlexible(api.versions, version)) writer.unsignedVarint(0);
  api.request.write(writer, version, request as never);
  return finishFrame(writer);
}

export function readRequestHeader(reader: Reader): RequestHeader {
  return {
    apiKey: reader.int16(),
    version: reader.int16(),
    correlationId: reader.int32(),
    clientId: readClientId(reader),
  };
}

/** Reads what follows `readRequestHeader`. */
export function readRequest<A extends Api>(api: A, version: number, reader: Reader): RequestOf<A> {
  if (isFlexible(api.versions, version)) skipTags(reader);
  return api.request.read(reader, version) as RequestOf<A>;
}

/** A whole frame, size included, as pieces to write in order. */
export function encodeResponse<A extends Api>(
  api: A,
  { version, correlationId }: Pick<RequestHeader, "version" | "correlationId">,
  response: ResponseInput<A>,
): Buffer[] {
  const writer = startFrame();
  writer.int32(correlationId);
  if (hasResponseTags(api, version)) writer.unsignedVarint(0);
  api.response.write(writer, version, response as never);
  return finishFrame(writer);
}

export const correlationIdOf = (responseFrame: Buffer) => new Reader(responseFrame).int32();

/** Takes a frame as `FrameSplitter` gives it, without its size. */
export function decodeResponse<A extends Api>(api: A, version: number, frame: Buffer): ResponseOf<A> {
  const reader = new Reader(frame);
  reader.int32();
  if (hasResponseTags(api, version)) skipTags(reader);
  // A broker that does not know our version of ApiVersions says so in the layout of version 0.
  const refused = api.key === API_VERSIONS_KEY && frame.length >= 6 && frame.readInt16BE(4) === 35;
  return api.response.read(reader, refused ? 0 : version) as ResponseOf<A>;
}

/** A stated size alone reserves no memory: a frame gets its room once this part of it has come. */
const MAX_ROOM_AHEAD = 32;

interface Pool {
  take(length: number): Buffer | undefined;
  /** Without it, a frame belongs to whoever gets it. */
  giveBack?(buffers: Buffer[]): void;
}

/** Cuts a stream of bytes into frames. A frame that lies within one chunk is not copied. */
export class FrameSplitter {
  private chunks: Buffer[] = [];
  private position = 0;
  /** Bytes pushed and not yet returned. */
  buffered = 0;

  /** What the frame that is being gathered in the last chunk still lacks. */
  private missing = 0;
  private borrowed: Buffer[] = [];

  /** With a pool, a frame is only lent, until `release`. */
  constructor(
    public maxFrameBytes: number,
    private readonly pool?: Pool,
  ) {}

  push(chunk: Buffer): void {
    this.buffered += chunk.length;
    const gathering = this.missing > 0 ? this.chunks[this.chunks.length - 1] : undefined;
    const copied = gathering ? chunk.copy(gathering, gathering.length - this.missing) : 0;
    this.missing -= copied;
    if (copied < chunk.length) this.chunks.push(copied === 0 ? chunk : chunk.subarray(copied));
  }

  /** Where the rest of a large frame belongs. A socket may read straight into it, and then call `filled`. */
  get room(): Buffer | undefined {
    return this.missing > 0 ? this.chunks.at(-1)?.subarray(-this.missing) : undefined;
  }

  filled(length: number): void {
    this.buffered += length;
    this.missing -= length;
  }

  /** Copies what is left of the chunk that was pushed last, so that its memory can be used again. */
  release(chunk: Buffer): void {
    if (this.borrowed.length > 0) {
      const isInUse = ({ buffer }: Buffer) => buffer === this.chunks[0]?.buffer;
      this.pool?.giveBack?.(this.borrowed.filter((buffer) => !isInUse(buffer)));
      this.borrowed = this.borrowed.filter(isInUse);
    }
    const index = this.chunks.length - 1;
    const last = this.chunks[index];
    if (last?.buffer !== chunk.buffer) return;
    this.chunks[index] = Buffer.from(index === 0 ? last.subarray(this.position) : last);
    if (index === 0) this.position = 0;
  }

  /** The next whole frame without its size, if there is one. Throws as soon as a size is out of bounds. */
  next(): Buffer | undefined {
    if (this.buffered < SIZE_BYTES) return undefined;
    const size = this.contiguous(SIZE_BYTES).readInt32BE(this.position);
    if (size < 0 || size > this.maxFrameBytes) {
      throw new MalformedError(`A frame of ${size} bytes is outside the limit of ${this.maxFrameBytes}`);
    }
    const length = SIZE_BYTES + size;
    if (this.buffered < length) {
      if (this.missing === 0 && length <= this.buffered * MAX_ROOM_AHEAD) this.gather(length);
      return undefined;
    }

    const chunk = this.contiguous(length);
    const frame = chunk.subarray(this.position + SIZE_BYTES, this.position + length);
    this.buffered -= length;
    this.position += length;
    if (this.position === chunk.length) {
      this.chunks.shift();
      this.position = 0;
    }
    return frame;
  }

  /** Gives the unfinished frame its whole room, so that each later byte is copied once. */
  private gather(length: number): void {
    const pooled = this.pool?.take(length);
    if (pooled && this.pool?.giveBack) this.borrowed.push(pooled);
    const room = pooled?.subarray(0, length) ?? Buffer.allocUnsafe(length);
    let filled = 0;
    for (const chunk of this.chunks) filled += chunk.copy(room, filled, filled === 0 ? this.position : 0);
    this.chunks = [room];
    this.position = 0;
    this.missing = length - filled;
  }

  /** Makes the next `length` bytes lie in the first chunk, copying no more than those. */
  private contiguous(length: number): Buffer {
    const first = this.chunks[0] as Buffer;
    if (first.length - this.position >= length) return first;

    const joined = Buffer.allocUnsafe(length);
    let filled = first.copy(joined, 0, this.position);
    let used = 1;
    const replacement: Buffer[] = [joined];
    while (filled < length) {
      const chunk = this.chunks[used++] as Buffer;
      const copied = chunk.copy(joined, filled);
      filled += copied;
      if (copied < chunk.length) replacement.push(chunk.subarray(copied));
    }
    this.chunks.splice(0, used, ...replacement);
    this.position = 0;
    return joined;
  }
}
