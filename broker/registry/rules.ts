import { compile, type Schema } from "@/lib/schemas";
import { resolutionProblems } from "@/lib/schemas/avro/compatibility";
import { checkDefaults } from "@/lib/schemas/avro/defaults";
import { parseAvro } from "@/lib/schemas/avro/types";
import { resolveReferences } from "@/lib/schemas/references";
import type { StateRecord } from "../log/state-log";
import { RegistryError } from "./errors";
import { type Content, records, referencesKey, type State, type Version } from "./state";

export type Change<Result> = [result: Result, records: StateRecord[]];

export const DEFAULT_LEVEL = "BACKWARD";
const LEVEL = /^(NONE|(BACKWARD|FORWARD|FULL)(_TRANSITIVE)?)$/;
const MAX_REASONS = 20;

export async function resolve(state: State, { schema, schemaType, references }: Content): Promise<Schema> {
  const resolved = await resolveReferences(references, async ({ subject, version }) => {
    const found = state.versions(subject, true).find((one) => one.version === version);
    if (found) return found;
    throw new RegistryError(
      "invalidSchema",
      `It refers to version ${version} of '${subject}', which is not there.`,
    );
  });
  return { type: schemaType, text: schema, references: resolved };
}

const identities = new WeakMap<Content, string>();

/** Also proves the schema valid. */
async function identityOf(state: State, content: Content): Promise<string> {
  const identity =
    identities.get(content) ??
    content.schemaType +
      referencesKey(content.references) +
      (await compile(await resolve(state, content))).canonical();
  identities.set(content, identity);
  return identity;
}

/** The newest of the versions that is this schema, however it is spelt. */
export async function findSame(state: State, versions: Version[], content: Content) {
  const identity = await identityOf(state, content);
  for (const version of versions.toReversed()) {
    if (identity === (await identityOf(state, version).catch(() => ""))) return version;
  }
  return undefined;
}

const isUnchecked = (state: State, subject: string) =>
  (state.versions(subject).at(-1)?.schemaType ?? "AVRO") !== "AVRO";

/** The subject's own level, if it has one. */
export const ownLevel = (state: State, subject: string) =>
  isUnchecked(state, subject) ? "NONE" : state.levels.get(subject);

export const levelOf = (state: State, subject: string | null) =>
  (subject !== null && ownLevel(state, subject)) || (state.levels.get(null) ?? DEFAULT_LEVEL);

const uncheckable = (subject: string) =>
  `This registry checks only Avro, so the compatibility of '${subject}' can only be NONE.`;

export function setLevel(state: State, subject: string | null, given: unknown): Change<string> {
  const level = `${given}`.toUpperCase();
  if (!LEVEL.test(level)) {
    const choices = "NONE, or BACKWARD, FORWARD or FULL with or without _TRANSITIVE";
    throw new RegistryError("invalidLevel", `The compatibility must be ${choices}.`);
  }
  if (subject !== null && level !== "NONE" && isUnchecked(state, subject)) {
    throw new RegistryError("invalidLevel", uncheckable(subject));
  }
  return [level, [records.level(subject, level)]];
}

/** Why the schema may not follow in the subject: against one version, or those that the level asks for. */
export async function incompatibilities(state: State, subject: string, content: Content, only?: Version) {
  await identityOf(state, content);
  const level = levelOf(state, subject);
  const next = content.schemaType === "AVRO" ? parseAvro(await resolve(state, content)) : undefined;
  if (next) checkDefaults(next);
  if (level === "NONE") return [];
  if (!next && state.levels.has(subject)) return [uncheckable(subject)];

  const reasons: string[] = [];
  const earlier = only ? [only] : state.versions(subject).slice(level.endsWith("TRANSITIVE") ? 0 : -1);
  for (const old of earlier.toReversed()) {
    if (!next || old.schemaType !== "AVRO") {
      reasons.push(`Version ${old.version} is ${old.schemaType}, not ${content.schemaType}.`);
      continue;
    }
    const before = parseAvro(await resolve(state, old));
    for (const problem of level.startsWith("FORWARD") ? [] : resolutionProblems(next, before)) {
      reasons.push(`It cannot read data of version ${old.version}: ${problem}.`);
    }
    for (const problem of level.startsWith("BACKWARD") ? [] : resolutionProblems(before, next)) {
      reasons.push(`Version ${old.version} cannot read its data: ${problem}.`);
    }
  }
  return reasons.slice(0, MAX_REASONS);
}

export async function register(state: State, subject: string, content: Content): Promise<Change<Version>> {
  const same = await findSame(state, state.versions(subject), content);
  if (same) return [same, []];
  const reasons = await incompatibilities(state, subject, content);
  if (reasons.length > 0) {
    const rule = `The schema breaks the ${levelOf(state, subject)} compatibility of '${subject}'.`;
    throw new RegistryError("incompatible", [rule, ...reasons].join(" "));
  }
  const number = (state.versions(subject, true).at(-1)?.version ?? 0) + 1;
  const id = state.idOf(content) ?? state.lastId + 1;
  const version = { subject, version: number, id, ...content, deleted: false };
  return [version, [records.version(version, version)]];
}

/** Deletes one version or all. Only what was deleted softly can be deleted for good. */
export function remove(
  state: State,
  subject: string,
  wanted: string | undefined,
  forGood: boolean,
): Change<number[]> {
  const all = state.existingVersions(subject, true);
  const chosen = wanted ? [state.version(subject, wanted, forGood || wanted !== "latest")] : all;
  const [kind, what] = wanted
    ? (["version", `Version ${wanted}`] as const)
    : (["subject", "The subject"] as const);
  const live = chosen.filter(({ deleted }) => !deleted);
  if (forGood && live.length > 0) {
    throw new RegistryError(
      `${kind}NotDeleted`,
      `${what} must be deleted softly before it is deleted for good.`,
    );
  }
  if (!forGood && live.length === 0) {
    throw new RegistryError(
      `${kind}Deleted`,
      `${what} is deleted already. Set permanent=true to delete it for good.`,
    );
  }
  const targets = forGood ? chosen : live;
  const referrer = state.referrers(targets, forGood).find((one) => !targets.includes(one));
  if (referrer) {
    throw new RegistryError(
      "referenced",
      `Version ${referrer.version} of '${referrer.subject}' refers to it.`,
    );
  }
  const changes = targets.map((one) => records.version(one, forGood ? null : { ...one, deleted: true }));
  if (forGood) changes.push(records.lastId(state.lastId));
  else if (live.length === state.versions(subject).length) changes.push(records.level(subject));
  return [targets.map(({ version }) => version), changes];
}
