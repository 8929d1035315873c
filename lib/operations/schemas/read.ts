import pLimit from "p-limit";
import { paginate } from "@/lib/contract/paginate";
import { type CompatibilityLevel, topicOfSubject } from "@/lib/contract/schema-types";
import { unlessMissing } from "@/lib/kafka/http-service";
import type { SchemaRegistry, SubjectVersion } from "@/lib/messages/registry";
import { compile, SchemaError } from "@/lib/schemas";
import { readable } from "@/lib/schemas/json";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";
import { registryOf, requireSubject, seesSubject, withRegistry } from "./registry";

const CALLS_AT_ONCE = 8;

async function rowOf(
  context: Context,
  cluster: string,
  registry: SchemaRegistry,
  { subject, version, id, schemaType = "AVRO" }: SubjectVersion,
  fallback: CompatibilityLevel,
) {
  const own = await registry.level(subject);
  const topic = monitorOf(context, cluster).snapshot?.topics.get(topicOfSubject(subject) ?? "")?.name ?? null;
  return {
    name: subject,
    type: schemaType,
    version,
    id,
    compatibility: own ?? fallback,
    inherited: !own,
    topic,
  };
}

export const list = operations.schemas.list.handler(async ({ input, context }) => {
  const { cluster } = input;
  if (!(await registryOf(context, cluster))) {
    return { items: [], total: 0, registryUrl: null, defaultCompatibility: null };
  }
  return withRegistry(context, cluster, async (registry) => {
    const [subjects, fallback] = await Promise.all([registry.subjects(), registry.defaultLevel()]);
    const seen = subjects.filter((subject) => seesSubject(context, cluster, subject));
    const { rows, total } = paginate(seen, input, String, { name: String });
    const items = await pLimit(CALLS_AT_ONCE).map(rows, async (subject) => {
      // It may have been deleted since the list was made.
      const latest = await registry.version(subject).catch(unlessMissing);
      return latest ? rowOf(context, cluster, registry, latest, fallback) : [];
    });
    return { items: items.flat(), total, registryUrl: registry.http.address, defaultCompatibility: fallback };
  });
});

async function usage(registry: SchemaRegistry, found: SubjectVersion, message: string | undefined) {
  try {
    const { messageNames, type, example } = await compile(await registry.resolve(found));
    const holdsNoMessage = type === "PROTOBUF" && messageNames.length === 0;
    return { messageNames, example: holdsNoMessage ? null : example(message), problem: null };
  } catch (error) {
    if (error instanceof SchemaError) return { messageNames: [], example: null, problem: error.message };
    throw error;
  }
}

export const get = operations.schemas.get.handler(({ input, context }) => {
  const { cluster, subject } = input;
  requireSubject(context, cluster, subject);
  return withRegistry(context, cluster, async (registry) => {
    const [found, versions, fallback] = await Promise.all([
      registry.version(subject, input.version),
      registry.versions(subject),
      registry.defaultLevel(),
    ]);
    const [row, use, referrers] = await Promise.all([
      rowOf(context, cluster, registry, found, fallback),
      usage(registry, found, input.message),
      registry.referrers(found),
    ]);
    return {
      ...row,
      ...use,
      versions,
      schema: readable(found.schema),
      references: found.references ?? [],
      referencedBy: referrers.filter((one) => seesSubject(context, cluster, one.subject)),
    };
  });
});

export const find = operations.schemas.find.handler(({ input: { cluster, id }, context }) =>
  withRegistry(context, cluster, async (registry) => {
    const items = (await registry.versionsWithId(id)).filter((one) =>
      seesSubject(context, cluster, one.subject),
    );
    return { items, total: items.length };
  }),
);
