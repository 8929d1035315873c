import type { Draft, DraftPart } from "@/lib/contract/transfers";
import type { Header } from "@/lib/contract/transfers-fields";
import { FRAME_BYTES } from "@/lib/schemas";
import type { RecordHeader } from "@/lib/wire/records";
import { absenceOf } from "../browse/get";
import { jsonProblemOf, looksLikeJson, type Part, PLAIN_DECODERS } from "../decode/part";
import { SchemaRegistry } from "../registry";
import { Scan } from "../scan";
import type { Source } from "../source";

/** A format that spells these very bytes. */
function spell(bytes: Buffer, { format, text }: Part): Pick<Header, "format"> & { text: string } {
  if (format === "text" || format === "json") {
    return { format: looksLikeJson(text) && !jsonProblemOf(text) ? "json" : "text", text };
  }
  if (format === "integer" && bytes.length >= 4)
    return { format: bytes.length === 4 ? "int32" : "int64", text };
  if (format === "uuid") return { format: bytes.length === 16 ? "uuid" : "text", text };
  return { format: "hex", text: bytes.toString("hex") };
}

async function partOf(source: Source, bytes: Buffer | null, shown?: Part | null): Promise<DraftPart | null> {
  if (!bytes || !shown) return null;
  const base64 = bytes.toString("base64");
  const id = shown.problem ? undefined : shown.schemaId;
  if (id === undefined) return { ...spell(bytes, shown), base64 };
  const codec = shown.format === "protobuf" ? await SchemaRegistry.of(source.settings)?.codec(id) : undefined;
  const message = codec?.messageNameOf?.(bytes.subarray(FRAME_BYTES));
  return { format: "schema", text: shown.text, schema: { id, message }, base64 };
}

function headerOf({ key, value }: RecordHeader): Header {
  if (!value) return { key, value, format: "text" };
  const { format, text } = spell(value, PLAIN_DECODERS.auto(value));
  return { key, value: text, format };
}

/** One message, to edit and send again. A masked topic refuses. */
export async function* draft(
  source: Source,
  { partition, offset }: { partition: number; offset: string },
  signal: AbortSignal,
): AsyncGenerator<Draft> {
  const range = { partitions: String(partition), from: offset, to: offset, aborted: true };
  const scan = await Scan.open(source, range, { signal });
  for await (const [record] of scan.originals()) {
    if (!record) continue;
    const [shown] = await scan.read([record]);
    return yield {
      key: await partOf(source, record.key, shown?.key),
      value: await partOf(source, record.value, shown?.value),
      headers: record.headers.map(headerOf),
    };
  }
  throw absenceOf(scan, offset);
}
