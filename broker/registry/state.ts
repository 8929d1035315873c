import type { SchemaType } from "@/lib/schemas";
import type { Reference } from "@/lib/schemas/references";
import type { StateRecord } from "../log/state-log";
import { getOrCreate } from "../system/maps";
import { RegistryError } from "./errors";

export interface Content {
  schema: string;
  schemaType: SchemaType;
  references: Reference[];
}

export interface Version extends Content {
  subject: string;
  version: number;
  id: number;
  deleted: boolean;
}

const record = (key: object, value: object | null): StateRecord => ({
  key: Buffer.from(JSON.stringify(key)),
  value: value && Buffer.from(JSON.stringify(value)),
});

/** They have the layout of Confluent's registry, so that a copy of its topic can be read. */
export const records = {
  version: ({ subject, version }: Version, value: Version | null) =>
    record({ keytype: "SCHEMA", subject, version, magic: 1 }, value),
  level: (subject: string | null, compatibilityLevel?: string) =>
    record({ keytype: "CONFIG", subject, magic: 0 }, compatibilityLevel ? { compatibilityLevel } : null),
  /** Outlives a schema that is deleted for good, whose id old messages may still carry. */
  lastId: (lastId: number) => record({ keytype: "NOOP", magic: 0 }, { lastId }),
};

export const referencesKey = (references: Reference[]) =>
  JSON.stringify(references.map(({ name, subject, version }) => [name, subject, version]));

const contentKey = ({ schemaType, references, schema }: Content) =>
  `${schemaType}${referencesKey(references)}${schema}`;

function jsonOf(bytes: Buffer | null) {
  try {
    return bytes && JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

/** The sum of the records in `_schemas`. */
export class State {
  lastId = 0;
  /** By subject; null is the registry's own. */
  readonly levels = new Map<string | null, string>();
  readonly #subjects = new Map<string, Map<number, Version>>();
  readonly #byId = new Map<number, Set<Version>>();
  readonly #idsByContent = new Map<string, number>();

  /** Anyone may produce to the topic, so a record that makes no sense is passed over. */
  apply(stored: StateRecord): void {
    const { keytype, subject = null, version } = jsonOf(stored.key) ?? {};
    const value = jsonOf(stored.value);
    if (keytype === "NOOP" && Number.isInteger(value?.lastId)) {
      this.lastId = Math.max(this.lastId, value.lastId);
    } else if (keytype === "CONFIG") {
      if (value?.compatibilityLevel) this.levels.set(subject, value.compatibilityLevel);
      else this.levels.delete(subject);
    } else if (keytype === "DELETE_SUBJECT") {
      for (const one of this.versions(subject)) one.deleted = one.version <= value?.version;
    } else if (keytype === "SCHEMA" && typeof subject === "string" && Number.isInteger(version)) {
      const { id, schema, schemaType, references, deleted } = value ?? {};
      const isSchema = Number.isInteger(id) && typeof schema === "string";
      if (isSchema || value === null) this.#remove(subject, version);
      if (!isSchema) return;
      const content = { schema, schemaType: schemaType ?? "AVRO", references: [references ?? []].flat() };
      this.#add({ subject, version, id, ...content, deleted: deleted === true });
    }
  }

  subjects(withDeleted = false): string[] {
    const has = (versions: Map<number, Version>) => [...versions.values()].some(({ deleted }) => !deleted);
    return [...this.#subjects]
      .flatMap(([name, versions]) => (withDeleted || has(versions) ? name : []))
      .sort();
  }

  /** Oldest first. */
  versions(subject: string, withDeleted = false): Version[] {
    const all = [...(this.#subjects.get(subject)?.values() ?? [])];
    return all.filter(({ deleted }) => withDeleted || !deleted).sort((a, b) => a.version - b.version);
  }

  existingVersions(subject: string, withDeleted = false): Version[] {
    const versions = this.versions(subject, withDeleted);
    if (versions.length === 0) throw new RegistryError("noSubject", `Subject '${subject}' not found.`);
    return versions;
  }

  version(subject: string, wanted: string | number, withDeleted = false): Version {
    const isLatest = wanted === "latest" || Number(wanted) === -1;
    if (!isLatest && !/^[1-9]\d*$/.test(`${wanted}`)) {
      throw new RegistryError("invalidVersion", `A version is a positive number or "latest", not ${wanted}.`);
    }
    const versions = this.existingVersions(subject, withDeleted);
    const found = isLatest ? versions.at(-1) : versions.find(({ version }) => version === Number(wanted));
    if (!found) throw new RegistryError("noVersion", `Version ${wanted} of '${subject}' not found.`);
    return found;
  }

  /** Deleted versions too, since messages outlive them. */
  withId(id: number): [Version, ...Version[]] {
    const [first, ...others] = this.#byId.get(id) ?? [];
    if (!first) throw new RegistryError("noSchema", `Schema ${id} not found.`);
    return [first, ...others];
  }

  idOf(content: Content): number | undefined {
    return this.#idsByContent.get(contentKey(content));
  }

  referrers(targets: Version[], withDeleted = false): Version[] {
    const isTarget = (one: Reference) =>
      targets.some(({ subject, version }) => one.subject === subject && one.version === version);
    return [...this.#subjects.values()]
      .flatMap((versions) => [...versions.values()])
      .filter(({ deleted, references }) => (withDeleted || !deleted) && references.some(isTarget));
  }

  #add(version: Version): void {
    getOrCreate(this.#subjects, version.subject, () => new Map()).set(version.version, version);
    getOrCreate(this.#byId, version.id, () => new Set()).add(version);
    this.#idsByContent.set(contentKey(version), version.id);
    this.lastId = Math.max(this.lastId, version.id);
  }

  #remove(subject: string, number: number): void {
    const versions = this.#subjects.get(subject);
    const old = versions?.get(number);
    if (!versions || !old) return;
    versions.delete(number);
    if (versions.size === 0) this.#subjects.delete(subject);
    this.#byId.get(old.id)?.delete(old);
    if (!this.#byId.get(old.id)?.size) this.#idsByContent.delete(contentKey(old));
  }
}
