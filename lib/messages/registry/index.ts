import { LRUCache } from "lru-cache";
import type { CompatibilityLevel } from "@/lib/contract/schema-types";
import {
  HttpService,
  path,
  ServiceError,
  type ServiceSettings,
  unlessMissing,
} from "@/lib/kafka/http-service";
import { type Codec, compile, type Schema, type SchemaType } from "@/lib/schemas";
import { type Reference, resolveReferences } from "@/lib/schemas/references";

export { ServiceError };

/** An id keeps its schema, unless the registry is wiped. */
const KEEP_MS = 60_000;
/** So that a scan over unknown ids, or with the registry down, does not ask for each record. */
const KEEP_FAILURE_MS = 3_000;
const MAX_REFERRERS = 50;
const NO_SUBJECT = 40401;

type Config = { compatibilityLevel?: CompatibilityLevel };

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

  versions(subject: string): Promise<number[]> {
    return this.http.get(path`/subjects/${subject}/versions`);
  }

  versionsWithId(id: number): Promise<Pick<SubjectVersion, "subject" | "version">[]> {
    return this.http.get(path`/schemas/ids/${id}/versions`);
  }

  async referrers({ subject, version }: SubjectVersion) {
    const target = path`/subjects/${subject}/versions/${version}/referencedby`;
    const ids = (await this.http.get<number[]>(target).catch(unlessMissing)) ?? [];
    return (await Promise.all(ids.slice(0, MAX_REFERRERS).map((id) => this.versionsWithId(id)))).flat();
  }

  async defaultLevel(): Promise<CompatibilityLevel> {
    return (await this.http.get<Config>("/config")).compatibilityLevel ?? "NONE";
  }

  /** Undefined if the subject has none of its own. */
  async level(subject: string): Promise<CompatibilityLevel | undefined> {
    return (await this.http.get<Config>(path`/config/${subject}`).catch(unlessMissing))?.compatibilityLevel;
  }

  async setDefaultLevel(compatibility: CompatibilityLevel): Promise<void> {
    await this.http.call("PUT", "/config", { compatibility });
  }

  async setLevel(subject: string, compatibility: CompatibilityLevel | null): Promise<void> {
    if (compatibility) await this.http.call("PUT", path`/config/${subject}`, { compatibility });
    else await this.http.call("DELETE", path`/config/${subject}`).catch(unlessMissing);
  }

  async check(subject: string, candidate: SchemaBody) {
    const target = path`/compatibility/subjects/${subject}/versions?verbose=true`;
    const verdict = await this.http
      .call<{ is_compatible: boolean; messages?: string[] }>("POST", target, candidate)
      .catch((error) => {
        if (error.code === NO_SUBJECT) return { is_compatible: true, messages: [] };
        throw error;
      });
    return { compatible: verdict.is_compatible, reasons: verdict.messages ?? [] };
  }

  /** Registries answer with the id alone, so the version is looked up. */
  async register(subject: string, candidate: SchemaBody): Promise<SubjectVersion> {
    await this.http.call("POST", path`/subjects/${subject}/versions`, candidate);
    return this.http.call("POST", path`/subjects/${subject}`, candidate);
  }

  /** A registry deletes for good only what was first deleted softly. */
  async delete(subject: string, version: number | undefined, permanent: boolean): Promise<void> {
    const target = version ? path`/subjects/${subject}/versions/${version}` : path`/subjects/${subject}`;
    if (!permanent) return void (await this.http.call("DELETE", target));
    await this.http.call("DELETE", target).catch(unlessMissing);
    await this.http.call("DELETE", `${target}?permanent=true`);
    this.#codecs.clear();
  }
}
