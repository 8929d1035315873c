import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { type Part, undecoded } from "./part";

const FRAME_BYTES = 5;

/** A zero, then a schema id, which starts at 1. */
export const isFramed = (bytes: Buffer) =>
  bytes[0] === 0 && bytes.length >= FRAME_BYTES && bytes.readInt32BE(1) > 0;

export class FramedDecoder {
  constructor(readonly settings: ClusterSettings) {}
  async prepare(_parts: Buffer[]): Promise<void> {}
  isUnsure(_bytes: Buffer) {
    return false;
  }
  decode(bytes: Buffer): Part {
    return undecoded(bytes, isFramed(bytes) ? "no-registry" : "not-framed");
  }
}
