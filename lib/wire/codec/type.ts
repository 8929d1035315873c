import type { Reader } from "./reader";
import type { Writer } from "./writer";

/** What decides a field's layout. */
export interface Format {
  version: number;
  flexible: boolean;
  nullable?: boolean;
}

export type Read<Value> = (reader: Reader) => Value;
export type Write<Value> = (writer: Writer, value: Value) => void;

/** A field of a message: how it is read and written, and in which versions. */
export interface Type<Decoded = unknown, Input = Decoded> {
  /** Kafka's name for the type, or "array" or "struct". */
  kind: string;
  /** The value of a field that the version lacks, or that the sender left out. */
  fallback: Decoded;
  reader(format: Format): Read<Decoded>;
  writer(format: Format): Write<Input>;
  minVersion?: number;
  maxVersion?: number;
  nullableFrom?: number;
  tag?: number;
  element?: AnyType;
  fields?: Fields;
}

export type AnyType = Type<unknown, never>;
export type Fields = Record<string, AnyType>;

/** Marks a field that may be left out when encoding. */
export type Optional<Field> = Field & { optional: true };

export type Decoded<Field> = Field extends Type<infer Value, never> ? Value : never;
export type Input<Field> = Field extends Type<unknown, infer Value> ? Value : never;

export type DecodedStruct<F> = { [Name in keyof F]: Decoded<F[Name]> };
export type InputStruct<F> = {
  [Name in keyof F as F[Name] extends { optional: true } ? never : Name]: Input<F[Name]>;
} & {
  [Name in keyof F as F[Name] extends { optional: true } ? Name : never]?: Input<F[Name]> | undefined;
};

export function since<Field extends AnyType>(minVersion: number, field: Field): Optional<Field> {
  return { ...field, minVersion, optional: true };
}

/** The field is there up to and including `maxVersion`. */
export function until<Field extends AnyType>(maxVersion: number, field: Field): Optional<Field> {
  return { ...field, maxVersion, optional: true };
}

export function tagged<Field extends AnyType>(tag: number, field: Field): Optional<Field> {
  return { ...field, tag, optional: true };
}

export function withDefault<Field extends AnyType>(fallback: Decoded<Field>, field: Field): Optional<Field> {
  return { ...field, fallback, optional: true };
}

/** Versions before `nullableFrom` cannot say null, so they get the empty value in its place. */
export function nullable<Value, In>(
  field: Type<Value, In>,
  nullableFrom = 0,
): Optional<Type<Value | null, In | null>> {
  const formatOf = (format: Format) => ({ ...format, nullable: format.version >= nullableFrom });
  return {
    ...field,
    fallback: null,
    nullableFrom,
    optional: true,
    reader: (format) => field.reader(formatOf(format)),
    writer(format) {
      const write = field.writer(formatOf(format)) as Write<unknown>;
      if (format.version >= nullableFrom) return write;
      return (writer, value) => write(writer, value ?? field.fallback);
    },
  };
}
