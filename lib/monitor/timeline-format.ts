import {
  array,
  decodeVersioned,
  defineMessage,
  encodeVersioned,
  float64,
  string,
  struct,
} from "@/lib/wire/codec";

/** A stored format: a later version may only add fields at the end. Times count from 1970. */
const Stored = defineMessage(
  { min: 0, max: 0 },
  {
    savedAt: float64,
    topics: array(struct({ name: string, id: string, partitions: array(array(float64)) })),
  },
);

export type StoredTimelines = ReturnType<typeof decodeTimelines>;

export const encodeTimelines = (timelines: StoredTimelines): Uint8Array => encodeVersioned(Stored, timelines);

export const decodeTimelines = (bytes: Uint8Array) => decodeVersioned(Stored, Buffer.from(bytes));
