import type { Format } from "@/lib/contract/messages-formats";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import type { StoredRecord } from "../log/record";
import type { Source } from "../source";
import { decodeGroupRecord } from "./consumer-offsets";
import { compileMasks } from "./masks";
import { type Part, PLAIN_DECODERS } from "./part";
import { FramedDecoder, isFramed } from "./schemas";

/** A record as text, after masking. */
export interface DecodedRecord extends Omit<StoredRecord, "key" | "value" | "headers"> {
  key: Part | null;
  value: Part | null;
  headers: { key: string; value: Part | null }[];
  masked: boolean;
}

/** The one way from bytes to text. It masks as it decodes, so nothing after it holds hidden content. */
export class Decoder {
  private readonly framed: FramedDecoder;
  private readonly mask: (record: DecodedRecord) => DecodedRecord;

  constructor(private readonly source: Source) {
    this.framed = new FramedDecoder(source.settings);
    this.mask = compileMasks(source.masks);
  }

  async decode(records: StoredRecord[]): Promise<DecodedRecord[]> {
    const { keyFormat, valueFormat } = this.source;
    const wanting: Buffer[] = [];
    for (const { key, value } of records) {
      if (key && this.wantsSchema(keyFormat, key)) wanting.push(key);
      if (value && this.wantsSchema(valueFormat, value)) wanting.push(value);
    }
    await this.framed.prepare(wanting);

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

  private wantsSchema(format: Format, bytes: Buffer): boolean {
    if (format === "auto") return isFramed(bytes) && this.source.topic !== OFFSETS_TOPIC;
    return format === "schema" && isFramed(bytes);
  }

  private part(name: "key" | "value", format: Format, bytes: Buffer, key: Buffer | null): Part {
    if (bytes.length === 0) return PLAIN_DECODERS.text(bytes);
    if (format === "schema") return this.framed.decode(bytes);
    if (format !== "auto") return PLAIN_DECODERS[format](bytes);
    if (this.source.topic === OFFSETS_TOPIC) return decodeGroupRecord(name, bytes, key);
    if (!isFramed(bytes)) return PLAIN_DECODERS.auto(bytes);
    const framed = this.framed.decode(bytes);
    // Many a 64-bit integer starts as the framing does, but without a schema that fits it.
    const plain = framed.problem && PLAIN_DECODERS.auto(bytes);
    return plain && !plain.problem && !this.framed.isUnsure(bytes) ? plain : framed;
  }
}
