import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { type Codec, FRAME_BYTES, SchemaError, schemaIdOf, type Vocabulary } from "@/lib/schemas";
import { SchemaRegistry, ServiceError } from "../registry";
import { type Part, partOf, undecoded } from "./part";

const SHOWN_AS = { AVRO: "avro", PROTOBUF: "protobuf", JSON: "json-schema" } as const;
const NOT_FOUND = 404;
const PARALLEL_LOOKUPS = 8;
const MAX_KNOWN_IDS = 10_000;

/** They cache compiled schemas, so scans share them. */
const registries = new LRUCache<string, { registry: SchemaRegistry | undefined }>({
  max: 16,
  memoMethod: (settings) => ({ registry: SchemaRegistry.of(JSON.parse(settings)) }),
});

/** Decodes the Confluent framing for one scan. Schemas are fetched ahead, so that decoding never waits. */
export class FramedDecoder {
  private readonly registry: SchemaRegistry | undefined;
  private readonly known = new Map<number, Codec | Error>();
  /** A registry that hangs costs its time-out once. */
  private outage: ServiceError | undefined;

  constructor(settings: ClusterSettings) {
    this.registry = registries.memo(JSON.stringify(settings)).registry;
  }

  async prepare(ids: Set<number>): Promise<void> {
    const { registry, known } = this;
    if (known.size > MAX_KNOWN_IDS) known.clear();
    const unknown = [...ids].filter((id) => !known.has(id));
    if (!registry || unknown.length === 0) return;
    await pLimit(PARALLEL_LOOKUPS).map(unknown, async (id) => {
      known.set(id, this.outage ?? (await registry.codec(id).catch((error: unknown) => this.explain(error))));
    });
  }

  /** Undefined until the schema has been fetched. */
  vocabularyOf(id: number): Vocabulary | undefined {
    const codec = this.known.get(id);
    return codec instanceof Error ? undefined : codec?.vocabulary;
  }

  decode(bytes: Buffer): Part {
    const schemaId = schemaIdOf(bytes);
    if (schemaId === undefined) return undecoded(bytes, "not-framed");
    const codec = this.known.get(schemaId);
    if (!codec) return { ...undecoded(bytes, "no-registry"), schemaId };
    if (codec instanceof Error) {
      const isUnknown = codec instanceof ServiceError && codec.status === NOT_FOUND;
      return { ...undecoded(bytes, isUnknown ? "no-schema" : "registry-failed", codec.message), schemaId };
    }
    try {
      const part = partOf(SHOWN_AS[codec.type], codec.decode(bytes.subarray(FRAME_BYTES)), bytes);
      part.schemaId = schemaId;
      return part;
    } catch (error) {
      return { ...undecoded(bytes, "schema-mismatch", this.explain(error).message), schemaId };
    }
  }

  private explain(error: unknown): Error {
    if (error instanceof ServiceError && error.status === 0) this.outage = error;
    if (error instanceof ServiceError || error instanceof SchemaError) return error;
    throw error;
  }
}
