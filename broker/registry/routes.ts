import type { SchemaType } from "@/lib/schemas";
import { RegistryError } from "./errors";
import {
  type Change,
  findSame,
  incompatibilities,
  levelOf,
  ownLevel,
  register,
  remove,
  resolve,
  setLevel,
} from "./rules";
import { type Content, records, type State, type Version } from "./state";

const TYPES: SchemaType[] = ["AVRO", "JSON", "PROTOBUF"];

export interface Call {
  state: State;
  /** The path's segments in the place of each `*`. */
  parameters: string[];
  query: URLSearchParams;
  body: Record<string, unknown>;
}

const flag = ({ query }: Call, name: string) => query.get(name)?.toLowerCase() === "true";

function subjectOf({ parameters: [subject = ""] }: Call): string {
  if (!/^\P{Cc}{1,1000}$/u.test(subject)) {
    throw new RegistryError(
      "invalidSubject",
      "A subject has up to 1,000 characters, and no control character.",
    );
  }
  return subject;
}

const versionOf = (call: Call) =>
  call.state.version(subjectOf(call), call.parameters[1] ?? "", flag(call, "deleted"));
const versionsWithId = ({ state, parameters }: Call) => state.withId(Number(parameters[0]));
const shown = (call: Call, versions: Version[]) =>
  versions.filter(({ deleted }) => !deleted || flag(call, "deleted"));

function contentOf({ body, state }: Call): Content {
  const invalid = (problem: string) => new RegistryError("invalidSchema", problem);
  const schemaType = TYPES.find((type) => type === (body.schemaType ?? "AVRO"));
  if (!schemaType) throw invalid(`schemaType must be one of ${TYPES.join(", ")}.`);
  if (typeof body.schema !== "string" || !body.schema.trim())
    throw invalid("schema must be the schema as a string.");
  // Dropping them could switch off a field's encryption unseen.
  if ([body.ruleSet, body.metadata].some((extra) => Object.values(extra ?? {}).some(Boolean))) {
    throw invalid("This registry keeps no ruleSet and no metadata.");
  }
  const references = [body.references ?? []].flat().map((reference) => {
    const { name, subject, version } = Object(reference);
    if (typeof name !== "string" || typeof subject !== "string" || !Number.isInteger(version)) {
      throw invalid("A reference has a name, a subject and a version.");
    }
    const isLatest = version === -1 && state.versions(subject).length > 0;
    return { name, subject, version: isLatest ? state.version(subject, version).version : version };
  });
  return { schema: body.schema, schemaType, references };
}

async function textOf({ state, query }: Call, version: Version): Promise<string> {
  if (version.schemaType !== "PROTOBUF") return version.schema;
  if (query.get("format") !== "serialized")
    return (await import("@/lib/schemas/protobuf/print")).protoText(version.schema);
  return (await import("@/lib/schemas/protobuf/codec")).serializedProto(await resolve(state, version));
}

/** Old clients refuse fields that they do not know, so those at their default are left out. */
async function schemaReply(call: Call, version: Version) {
  const { schemaType, references } = version;
  return {
    ...(schemaType !== "AVRO" && { schemaType }),
    ...(references.length > 0 && { references }),
    schema: await textOf(call, version),
  };
}

async function versionReply(call: Call, found: Version) {
  const { subject, version, id } = found;
  return { subject, version, id, ...(await schemaReply(call, found)) };
}

function subjectsOf(call: Call): string[] {
  const prefix = call.query.get("subjectPrefix")?.replace(/^:\*:/, "") ?? "";
  const live = new Set(flag(call, "deletedOnly") ? call.state.subjects() : []);
  const all = call.state.subjects(flag(call, "deleted") || flag(call, "deletedOnly"));
  return all.filter((subject) => subject.startsWith(prefix) && !live.has(subject));
}

function page<Item>({ query }: Call, items: Item[]): Item[] {
  const [offset, limit] = [Number(query.get("offset")), Number(query.get("limit") ?? -1)];
  return items.slice(offset, limit < 0 ? undefined : offset + limit);
}

async function verdict(call: Call, only?: Version) {
  const messages = await incompatibilities(call.state, subjectOf(call), contentOf(call), only);
  return { is_compatible: messages.length === 0, ...(flag(call, "verbose") && { messages }) };
}

/** A reply that is a string is sent as it is. */
export const READS: Record<string, (call: Call) => unknown> = {
  "GET /": () => ({}),
  "GET /contexts": () => ["."],
  "GET /mode": () => ({ mode: "READWRITE" }),
  "GET /mode/*": () => ({ mode: "READWRITE" }),
  "GET /schemas/types": () => TYPES,
  "GET /schemas"(call) {
    const versions = subjectsOf(call).flatMap((subject) =>
      call.state.versions(subject, flag(call, "deleted")).slice(flag(call, "latestOnly") ? -1 : 0),
    );
    return Promise.all(page(call, versions).map((version) => versionReply(call, version)));
  },
  "GET /schemas/ids/*": (call) => schemaReply(call, versionsWithId(call)[0]),
  "GET /schemas/ids/*/schema": (call) => textOf(call, versionsWithId(call)[0]),
  "GET /schemas/ids/*/subjects": (call) => [
    ...new Set(shown(call, versionsWithId(call)).map(({ subject }) => subject)),
  ],
  "GET /schemas/ids/*/versions": (call) =>
    shown(call, versionsWithId(call)).map(({ subject, version }) => ({ subject, version })),
  "GET /subjects": (call) => page(call, subjectsOf(call)),
  "GET /subjects/*/versions": (call) =>
    page(call, call.state.existingVersions(subjectOf(call), flag(call, "deleted"))).map(
      ({ version }) => version,
    ),
  "GET /subjects/*/versions/*": (call) => versionReply(call, versionOf(call)),
  "GET /subjects/*/versions/*/schema": (call) => textOf(call, versionOf(call)),
  "GET /subjects/*/versions/*/referencedby": (call) => [
    ...new Set(call.state.referrers([versionOf(call)]).map(({ id }) => id)),
  ],
  async "POST /subjects/*"(call) {
    const versions = call.state.existingVersions(subjectOf(call), flag(call, "deleted"));
    const found = await findSame(call.state, versions, contentOf(call));
    if (!found) throw new RegistryError("noSchema", "Schema not found.");
    return versionReply(call, found);
  },
  "POST /compatibility/subjects/*/versions": (call) => verdict(call),
  "POST /compatibility/subjects/*/versions/*"(call) {
    const isFirst = call.parameters[1] === "latest" && call.state.versions(subjectOf(call)).length === 0;
    return verdict(call, isFirst ? undefined : versionOf(call));
  },
  "GET /config": ({ state }) => ({ compatibilityLevel: levelOf(state, null) }),
  "GET /config/*"(call) {
    const subject = subjectOf(call);
    const compatibilityLevel = (flag(call, "defaultToGlobal") ? levelOf : ownLevel)(call.state, subject);
    if (compatibilityLevel) return { compatibilityLevel };
    throw new RegistryError("noLevel", `Subject '${subject}' has no compatibility level of its own.`);
  },
};

function putLevel({ state, body }: Call, subject: string | null): Change<unknown> {
  const [compatibility, changes] = setLevel(state, subject, body.compatibility);
  return [{ compatibility }, changes];
}

const dropLevel = ({ state }: Call, subject: string | null): Change<unknown> => [
  { compatibilityLevel: levelOf(state, subject) },
  state.levels.has(subject) ? [records.level(subject)] : [],
];

export const CHANGES: Record<string, (call: Call) => Change<unknown> | Promise<Change<unknown>>> = {
  async "POST /subjects/*/versions"(call) {
    if (Number(call.body.id) > 0)
      throw new RegistryError("notPermitted", "This registry chooses the ids itself.");
    const [{ id }, changes] = await register(call.state, subjectOf(call), contentOf(call));
    return [{ id }, changes];
  },
  "DELETE /subjects/*": (call) => remove(call.state, subjectOf(call), undefined, flag(call, "permanent")),
  "DELETE /subjects/*/versions/*"(call) {
    const [[version], changes] = remove(
      call.state,
      subjectOf(call),
      call.parameters[1],
      flag(call, "permanent"),
    );
    return [version, changes];
  },
  "PUT /config": (call) => putLevel(call, null),
  "PUT /config/*": (call) => putLevel(call, subjectOf(call)),
  "DELETE /config": (call) => dropLevel(call, null),
  "DELETE /config/*": (call) => dropLevel(call, subjectOf(call)),
};
