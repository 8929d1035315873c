import { refusal } from "@/lib/contract/errors";
import type { Format } from "@/lib/contract/messages-formats";
import { schemaIdOf } from "@/lib/schemas";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import type { StoredRecord } from "../log/record";
import type { Source } from "../source";
import { decodeGroupRecord } from "./consumer-offsets";
import { compileMasks } from "./masks";
import { type Part, PLAIN_DECODERS } from "./part";
import { FramedDecoder } from "./schemas";

/** A 64-bit integer often starts as the framing does. Asking the registry about each large one would flood it. */
const MAX_ID_IN_EIGHT_BYTES = 2 ** 20;

/** A record as text, after masking. */
export interface DecodedRecord extends Omit<StoredRecord, "key" | "value" | "headers"> {
  key: Part | null;
  value: Part | null;
  headers: { key: string; value: Part | null }[];
  masked: boolean;
}

/** The one way from bytes to text. It masks as it decodes, so nothing after it holds hidden content. */
export class Decoder {
  readonly framed: FramedDecoder;
  private readonly mask: (record: DecodedRecord) => DecodedRecord;

  constructor(
    private readonly source: Source,
    private readonly needsSchemas = false,
  ) {
    this.framed = new FramedDecoder(source.settings);
    this.mask = compileMasks(source.masks);
  }

  async decode(records: StoredRecord[]): Promise<DecodedRecord[]> {
    const { keyFormat, valueFormat } = this.source;
    const ids = new Set<number>();
    for (const { key, value } of records) {
      const keyId = key && this.schemaIdIn(keyFormat, key);
      const valueId = value && this.schemaIdIn(valueFormat, value);
      if (keyId) ids.add(keyId);
      if (valueId) ids.add(valueId);
    }
    await this.framed.prepare(ids);

    return records.map(({ partition, offset, timestamp, key, value, headers, aborted }) =>
      this.mask({
        partition,
        offset,
        timestamp,
        key: key && this.part("key", keyFormat, key, key),
        value: value && this.part("value", valueFormat, value, key),
        headers: headers.map((header) => ({
          key: header.key,
          value: header.value && PLAIN_DECODERS.auto(header.value),
        })),
        aborted,
        masked: false,
      }),
    );
  }

  private schemaIdIn(format: Format, bytes: Buffer): number | undefined {
    const id = schemaIdOf(bytes);
    if (id === undefined || format === "schema") return id;
    if (format !== "auto" || this.source.topic === OFFSETS_TOPIC) return undefined;
    return bytes.length === 8 && id > MAX_ID_IN_EIGHT_BYTES ? undefined : id;
  }

  private bySchema(bytes: Buffer): Part {
    const part = this.framed.decode(bytes);
    if (!this.needsSchemas || part.problem?.code !== "registry-failed") return part;
    throw refusal("SERVICE_UNREACHABLE", { service: "Schema Registry", detail: part.problem.detail ?? "" });
  }

  private part(name: "key" | "value", format: Format, bytes: Buffer, key: Buffer | null): Part {
    if (bytes.length === 0) return PLAIN_DECODERS.text(bytes);
    if (format === "schema") return this.bySchema(bytes);
    if (format !== "auto") return PLAIN_DECODERS[format](bytes);
    if (this.source.topic === OFFSETS_TOPIC) return decodeGroupRecord(name, bytes, key);
    if (!this.schemaIdIn(format, bytes)) return PLAIN_DECODERS.auto(bytes);
    const framed = this.bySchema(bytes);
    if (!framed.problem || framed.problem.code === "registry-failed") return framed;
    const plain = PLAIN_DECODERS.auto(bytes);
    return plain.problem ? framed : plain;
  }
}
