export type SchemaType = "AVRO" | "PROTOBUF" | "JSON";

export interface Schema {
  type: SchemaType;
  text: string;
  /** Everything that it refers to, directly or not, each after what that needs. */
  references: { name: string; text: string }[];
}

/** What decoding shows besides numbers, times and the strings that lie in the bytes. */
export interface Vocabulary {
  names: string[];
  hasBase64: boolean;
}

/** Works on what follows the frame's five bytes. Values are JSON text, in which 64-bit numbers stay exact. */
export interface Codec {
  type: SchemaType;
  /** Protobuf's messages, of which the first is the default. Empty for the other types. */
  messageNames: string[];
  /** Absent where it may show any text. */
  vocabulary?: Vocabulary | undefined;
  decode(payload: Buffer): string;
  /** Which of them a payload holds. */
  messageNameOf?(payload: Buffer): string;
  encode(json: string, messageName?: string): Buffer;
  /** A value to start editing from. */
  example(messageName?: string): string;
  /** Equal for two spellings of one schema. Throws if the schema is not valid. */
  canonical(): string;
}

/** A schema, a value or some bytes are wrong. The message is for the user. */
export class SchemaError extends Error {}

/** Turns what a library throws at bad input, a stack that overflows included, into a `SchemaError`. */
export function explaining<Result>(what: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof SchemaError ? error : new SchemaError(`${what}: ${(error as Error).message}`);
  }
}
