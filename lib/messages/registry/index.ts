import { LRUCache } from "lru-cache";
import { HttpService, path, ServiceError, type ServiceSettings } from "@/lib/kafka/http-service";
import { type Codec, compile, type Schema, type SchemaType } from "@/lib/schemas";
import { type Reference, resolveReferences } from "@/lib/schemas/references";

export { ServiceError };

/** An id keeps its schema, unless the registry is wiped. */
const KEEP_MS = 60_000;
/** So that a scan over unknown ids, or with the registry down, does not ask for each record. */
const KEEP_FAILURE_MS = 3_000;

/** As the registry's API has it. */
export interface SchemaBody {
  schema: string;
  /** Absent for Avro. */
  schemaType?: SchemaType;
  references?: Reference[];
}

export interface SubjectVersion extends SchemaBody {
  subject: string;
  version: number;
  id: number;
}

/** A client of any registry with Confluent's REST API. It throws `ServiceError` and `SchemaError`. */
export class SchemaRegistry {
  readonly #codecs = new LRUCache<number, Promise<Codec>>({ max: 1000, ttl: KEEP_MS });

  private constructor(readonly http: HttpService) {}

  /** Undefined if the cluster has no registry. */
  static of(settings: ServiceSettings): SchemaRegistry | undefined {
    const http = HttpService.of(settings, "schemaRegistry");
    return http && new SchemaRegistry(http);
  }

  codec(id: number): Promise<Codec> {
    let codec = this.#codecs.get(id);
    if (!codec) {
      codec = this.schema(id).then(compile);
      this.#codecs.set(id, codec);
      codec.catch(() => this.#codecs.set(id, codec, { ttl: KEEP_FAILURE_MS }));
    }
    return codec;
  }

  async schema(id: number): Promise<Schema> {
    return this.resolve(await this.http.get(path`/schemas/ids/${id}`));
  }

  async resolve({ schema, schemaType = "AVRO", references = [] }: SchemaBody): Promise<Schema> {
    // Messages outlive the versions that they were written with.
    const fetch = ({ subject, version }: Reference) => this.version(subject, version, { deleted: true });
    return { type: schemaType, text: schema, references: await resolveReferences(references, fetch) };
  }

  subjects(): Promise<string[]> {
    return this.http.get("/subjects");
  }

  version(subject: string, version: number | "latest" = "latest", { deleted = false } = {}) {
    const query = deleted ? "?deleted=true" : "";
    return this.http.get<SubjectVersion>(path`/subjects/${subject}/versions/${version}` + query);
  }
}
