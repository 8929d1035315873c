import { createRequire } from "node:module";
import { gunzipSync, gzipSync } from "node:zlib";
import { MalformedError, Reader } from "../codec";

export const Codec = { none: 0, gzip: 1, snappy: 2, lz4: 3, zstd: 4 } as const;

/** A few bytes of input can ask for gigabytes of output. */
export const MAX_DECOMPRESSED_BYTES = 128 * 1024 * 1024;

export class DecompressionLimitError extends Error {
  constructor() {
    super(`The records take more than ${MAX_DECOMPRESSED_BYTES} bytes once they are decompressed`);
  }
}

function checkLimit(bytes: number): void {
  if (bytes > MAX_DECOMPRESSED_BYTES) throw new DecompressionLimitError();
}

/** The native codecs take a good part of the broker's start-up time, so each loads on first use. */
function onFirstUse<Module>(name: string): () => Module {
  let module: Module | undefined;
  return () => {
    module ??= createRequire(import.meta.url)(name) as Module;
    return module;
  };
}

const snappy = onFirstUse<typeof import("snappy")>("snappy");
const lz4 = onFirstUse<typeof import("lz4-napi")>("lz4-napi");
const zstd = onFirstUse<typeof import("zstd-napi/binding.js")>("zstd-napi/binding.js");

function gunzip(input: Buffer): Buffer {
  try {
    return gunzipSync(input, { maxOutputLength: MAX_DECOMPRESSED_BYTES, chunkSize: 64 * 1024 });
  } catch (error) {
    throw (error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE"
      ? new DecompressionLimitError()
      : error;
  }
}

const XERIAL_MAGIC = Buffer.from("\x82SNAPPY\0", "latin1");
const XERIAL_HEADER_BYTES = 16;

/** Java frames its snappy blocks; librdkafka sends one bare block. */
function unsnappy(input: Buffer): Buffer {
  const blocks: Buffer[] = [];
  if (XERIAL_MAGIC.equals(input.subarray(0, XERIAL_MAGIC.length))) {
    const reader = new Reader(input);
    reader.skip(XERIAL_HEADER_BYTES);
    while (reader.remaining > 0) blocks.push(reader.bytes(reader.int32()));
  } else {
    blocks.push(input);
  }
  checkLimit(blocks.reduce((total, block) => total + new Reader(block).unsignedVarint(), 0));
  const parts = blocks.map((block) => snappy().uncompressSync(block, { asBuffer: true }) as Buffer);
  return parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
}

const LZ4_MAX_RATIO = 255;

/** The library takes no limit, so the frames' block headers give an upper bound first. */
function lz4SizeBound(input: Buffer): number {
  const reader = new Reader(input);
  let bound = 0;
  while (reader.remaining > 0) {
    reader.skip(4);
    const flags = reader.int8();
    const maxBlockBytes = 1 << (8 + 2 * ((reader.int8() >> 4) & 7));
    reader.skip((flags & 0x08 ? 8 : 0) + (flags & 0x01 ? 4 : 0) + 1);
    for (;;) {
      const word = input.readInt32LE(reader.skip(4));
      if (word === 0) break;
      const size = word & 0x7fff_ffff;
      bound += word < 0 ? size : Math.min(maxBlockBytes, size * LZ4_MAX_RATIO);
      reader.skip(size + (flags & 0x10 ? 4 : 0));
    }
    if (flags & 0x04) reader.skip(4);
  }
  return bound;
}

function unlz4(input: Buffer): Buffer {
  if (input.length * LZ4_MAX_RATIO > MAX_DECOMPRESSED_BYTES) checkLimit(lz4SizeBound(input));
  return lz4().decompressFrameSync(input);
}

let zstdContext: import("zstd-napi/binding.js").DCtx | undefined;

const SCRATCH_BYTES = 2 * 1024 * 1024;
let scratch: Buffer | undefined;

/** Java's frames do not state their size, so the output grows as it fills. */
function unzstd(input: Buffer, lent: boolean): Buffer {
  zstdContext ??= new (zstd().DCtx)();
  zstdContext.reset(zstd().ResetDirective.sessionOnly);
  scratch ??= Buffer.allocUnsafeSlow(SCRATCH_BYTES);
  let output = lent ? scratch : Buffer.allocUnsafe(Math.min(input.length * 8 + 1024, MAX_DECOMPRESSED_BYTES));
  for (let read = 0, written = 0; ; ) {
    const [pending, produced, consumed] = zstdContext.decompressStream(
      output.subarray(written),
      input.subarray(read),
    );
    read += consumed;
    written += produced;
    checkLimit(written);
    if (read === input.length && pending === 0) return output.subarray(0, written);
    if (written === output.length) {
      const larger = Buffer.allocUnsafe(Math.min(written * 4, MAX_DECOMPRESSED_BYTES + 1));
      output.copy(larger);
      output = larger;
    } else if (read === input.length) {
      throw new Error("the frame is cut off");
    }
  }
}

const decompressors = [(input: Buffer) => input, gunzip, unsnappy, unlz4, unzstd];

/** A `lent` result may be overwritten by the next call, which saves the page faults of fresh memory. */
export function decompress(codec: number, input: Buffer, lent = false): Buffer {
  const decompressor = decompressors[codec];
  if (!decompressor) throw new MalformedError(`Compression type ${codec} is unknown`);
  try {
    return decompressor(input, lent);
  } catch (error) {
    if (error instanceof DecompressionLimitError) throw error;
    throw new MalformedError(`The records cannot be decompressed: ${(error as Error).message}`);
  }
}

/** `level` applies to gzip and zstd. */
export function compress(codec: number, input: Buffer, level?: number): Buffer {
  switch (codec) {
    case Codec.gzip:
      return gzipSync(input, { level: level ?? -1 });
    case Codec.snappy:
      return snappy().compressSync(input);
    case Codec.lz4:
      return lz4().compressFrameSync(input);
    case Codec.zstd: {
      const output = Buffer.allocUnsafe(zstd().compressBound(input.length));
      return output.subarray(0, zstd().compress(output, input, level ?? 3));
    }
    default:
      return input;
  }
}
