import * as z from "zod";
import { done, inCluster, queryBoolean, queryInteger } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";
import { COMPATIBILITY_LEVELS, SCHEMA_TYPES } from "./schema-types";

const subjectName = z.string().min(1).max(1000);
const inSubject = inCluster.extend({ subject: subjectName });
const versionNumber = queryInteger.min(1);
const level = z.enum(COMPATIBILITY_LEVELS);
const subjectVersion = z.object({ subject: subjectName, version: z.number().int() });

const reference = subjectVersion.extend({
  name: z
    .string()
    .min(1)
    .max(1000)
    .describe("Avro's full type name, Protobuf's import or JSON Schema's $ref"),
});
export type SchemaReference = z.infer<typeof reference>;

const candidate = inSubject.extend({
  type: z.enum(SCHEMA_TYPES).default("AVRO"),
  schema: z.string().trim().min(1).describe("The schema's text"),
  references: z.array(reference).max(1000).default([]),
});

const versionFields = {
  name: z.string(),
  type: z.enum(SCHEMA_TYPES),
  version: z.number(),
  /** What messages carry. */
  id: z.number(),
  compatibility: level,
  /** The level is the registry's default, not the subject's own. */
  inherited: z.boolean(),
  /** The existing topic that the subject is named after. */
  topic: z.string().nullable(),
};

const subjectRow = z.object(versionFields);
export type SubjectRow = z.infer<typeof subjectRow>;

const subjectDetail = z.object({
  ...versionFields,
  /** Oldest first. */
  versions: z.array(z.number()),
  schema: z.string(),
  references: z.array(reference),
  referencedBy: z.array(subjectVersion),
  /** Protobuf's messages; the first is the default. */
  messageNames: z.array(z.string()),
  /** A value to start from, as JSON. Null if Osprey cannot use the schema, and then `problem` says why. */
  example: z.string().nullable(),
  problem: z.string().nullable(),
});
export type SubjectDetail = z.infer<typeof subjectDetail>;

const common = { resource: "subject", scoped: true } as const;
const SUBJECT = "/clusters/{cluster}/subjects/{subject}";

export const schemas = {
  list: operation({
    ...common,
    method: "GET",
    path: "/clusters/{cluster}/subjects",
    summary: "The subjects in the cluster's schema registry, each with its latest version",
    role: "viewer",
    input: inCluster.extend(listFields(["name"], "name")),
    output: listOf(subjectRow).extend({
      /** Both are null if the cluster has no registry. */
      registryUrl: z.string().nullable(),
      defaultCompatibility: level.nullable(),
    }),
  }),
  get: operation({
    ...common,
    method: "GET",
    path: SUBJECT,
    summary: "One version of a subject's schema, by default the latest",
    role: "viewer",
    input: inSubject.extend({
      version: versionNumber.optional(),
      message: z.string().optional().describe("The Protobuf message that the example is for"),
    }),
    output: subjectDetail,
  }),
  find: operation({
    ...common,
    method: "GET",
    path: "/clusters/{cluster}/schema-ids/{id}",
    summary: "The subjects and versions that have the schema id which a message carries",
    role: "viewer",
    input: inCluster.extend({ id: queryInteger.min(1) }),
    output: listOf(subjectVersion),
  }),
  check: operation({
    ...common,
    method: "POST",
    path: `${SUBJECT}/compatibility-checks`,
    summary: "Whether the subject's compatibility level allows a schema, and why not",
    role: "viewer",
    audit: false,
    input: candidate,
    output: z.object({ compatible: z.boolean(), reasons: z.array(z.string()) }),
  }),
  register: operation({
    ...common,
    method: "POST",
    path: `${SUBJECT}/versions`,
    summary: "Register a schema, as a new subject or its next version",
    role: "operator",
    audit: { action: "schema.register", record: ["type", "references"] },
    input: candidate,
    output: z.object({ id: z.number(), version: z.number(), isNew: z.boolean() }),
  }),
  setCompatibility: operation({
    ...common,
    method: "PUT",
    path: `${SUBJECT}/compatibility`,
    summary: "Set a subject's compatibility level",
    role: "operator",
    audit: { action: "schema.compatibility" },
    input: inSubject.extend({
      level: level.nullable().default(null).describe("None returns to the default"),
    }),
    output: done,
  }),
  setDefaultCompatibility: operation({
    resource: "subject",
    method: "PUT",
    path: "/clusters/{cluster}/schema-compatibility",
    summary: "Set the compatibility level of the subjects that have none of their own",
    role: "operator",
    audit: { action: "schema.default-compatibility" },
    input: inCluster.extend({ level }),
    output: done,
  }),
  delete: operation({
    ...common,
    method: "DELETE",
    path: SUBJECT,
    summary: "Delete a subject, or one version of it",
    role: "operator",
    audit: { action: "schema.delete", record: ["version", "permanent"] },
    input: inSubject.extend({
      version: versionNumber.optional(),
      permanent: queryBoolean
        .default(false)
        .describe("Messages that carry its id can then no longer be read"),
    }),
    output: done,
  }),
};
