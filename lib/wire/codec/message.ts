import { Reader } from "./reader";
import { struct } from "./struct";
import type { DecodedStruct, Fields, InputStruct, Read, Write } from "./type";
import { Writer } from "./writer";

export interface Versions {
  min: number;
  max: number;
  /** The first version with compact lengths and tagged fields. */
  flexibleFrom?: number;
}

export const isFlexible = ({ flexibleFrom }: Versions, version: number) =>
  flexibleFrom !== undefined && version >= flexibleFrom;

/** A struct in all its versions. A version's codec is built when it is first used. */
export interface Message<Decoded = unknown, Input = never> {
  versions: Versions;
  fields: Fields;
  read(reader: Reader, version: number): Decoded;
  write(writer: Writer, version: number, value: Input): void;
}

export function defineMessage<F extends Fields>(
  versions: Versions,
  fields: F,
): Message<DecodedStruct<F>, InputStruct<F>> {
  const type = struct(fields);
  const readers: Read<DecodedStruct<F>>[] = [];
  const writers: Write<InputStruct<F>>[] = [];
  const format = (version: number) => ({ version, flexible: isFlexible(versions, version) });
  return {
    versions,
    fields,
    read(reader, version) {
      readers[version] ??= type.reader(format(version));
      return readers[version](reader);
    },
    write(writer, version, value) {
      writers[version] ??= type.writer(format(version));
      writers[version](writer, value);
    },
  };
}

export type DecodedOf<M> = M extends Message<infer Decoded, never> ? Decoded : never;
export type InputOf<M> = M extends Message<unknown, infer Input> ? Input : never;

/** Writes the version first, as stored records and the consumer protocol do. */
export function encodeVersioned<Input>(
  message: Message<unknown, Input>,
  value: NoInfer<Input>,
  version = message.versions.max,
): Buffer {
  const writer = new Writer();
  writer.int16(version);
  message.write(writer, version, value);
  return writer.toBuffer();
}

/** A newer version only adds fields at the end, so it is read as the newest that we know. */
export function decodeVersioned<Decoded>(message: Message<Decoded, never>, buffer: Buffer): Decoded {
  const reader = new Reader(buffer);
  const { min, max } = message.versions;
  return message.read(reader, Math.max(min, Math.min(reader.int16(), max)));
}
