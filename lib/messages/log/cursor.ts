import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as z from "zod";
import { refusal } from "@/lib/contract/errors";

const MAX_CURSOR_BYTES = 4 * 1024 * 1024;

/** A cut through the partitions: reading goes on from each offset, or back from just before it. */
export interface Cursor {
  backward: boolean;
  /** The order in which the pages show their messages, whichever way they are turned. */
  newestFirst: boolean;
  positions: Map<number, number>;
}

/** The offsets are listed by partition, as that is shorter than pairs. */
const packed = z.tuple([z.string(), z.boolean(), z.boolean(), z.array(z.int().min(0).nullable())]);

export function encodeCursor(topic: string, { backward, newestFirst, positions }: Cursor): string {
  const offsets: number[] = [];
  for (const [partition, offset] of positions) offsets[partition] = offset;
  return deflateRawSync(JSON.stringify([topic, backward, newestFirst, offsets])).toString("base64url");
}

export function decodeCursor(topic: string, text: string): Cursor {
  try {
    const json = inflateRawSync(Buffer.from(text, "base64url"), { maxOutputLength: MAX_CURSOR_BYTES });
    const [owner, backward, newestFirst, offsets] = packed.parse(JSON.parse(json.toString()));
    const known = offsets.flatMap((offset, partition) =>
      offset === null ? [] : [[partition, offset] as const],
    );
    if (owner === topic) return { backward, newestFirst, positions: new Map(known) };
  } catch {
    // Refused below, like one of another topic.
  }
  throw refusal("INVALID_CURSOR");
}
