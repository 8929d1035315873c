import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { KAFKA_VERSION, kafkaJars } from "@/e2e/support/kafka-tools";
import { isFlexible, ZERO_UUID } from "@/lib/wire/codec";
import * as consumerProtocol from "@/lib/wire/consumer-protocol";
import * as coordinatorRecords from "@/lib/wire/coordinator-records";
import * as messages from "@/lib/wire/messages";

const folder = await mkdtemp(join(tmpdir(), "osprey-definitions-"));
afterAll(() => rm(folder, { recursive: true }));
for (const jar of ["kafka-clients", "kafka-group-coordinator", "kafka-transaction-coordinator"]) {
  await execa("jar", ["xf", join(await kafkaJars(), `${jar}-${KAFKA_VERSION}.jar`), "common/message"], {
    cwd: folder,
  });
}

const specifications = new Map();
for (const file of await readdir(join(folder, "common/message"))) {
  if (!file.endsWith(".json")) continue;
  const text = await readFile(join(folder, "common/message", file), "utf8");
  specifications.set(file.replace(".json", ""), JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")));
}

/** Kafka writes ranges as "none", "3", "3+" and "3-5". */
function within(range = "none", version) {
  const [min, max = min] = range.replace("+", "-Infinity").split("-").map(Number);
  return version >= min && version <= max;
}

/** Kafka's definitions give every default as text, and leave out the usual one. */
function usualDefault(kind) {
  return { string: "", bool: "false", uuid: ZERO_UUID }[kind] ?? "0";
}
const hasPlainDefault = (kind) => /^(u?int\d+|float64|bool|string|uuid)$/.test(kind);

/** A field as it is in one version, in a form that both sides can be brought to. */
function layout({ name, kind, tag, nullable, fallback, fields }) {
  // A nullable field of ours always falls back to null, which no peer can see unless the field is tagged.
  const comparesDefault = hasPlainDefault(kind) && (!nullable || tag !== undefined) && fallback !== "null";
  return {
    name: name.toLowerCase(),
    kind,
    tag,
    nullable,
    fallback: comparesDefault ? fallback : undefined,
    fields,
  };
}

function theirFields(fields, version, specification) {
  return fields
    .filter(({ versions, taggedVersions }) => within(versions ?? taggedVersions, version))
    .map((field) => {
      const type = field.type.replace("[]", "");
      const nested = field.fields ?? specification.commonStructs?.find(({ name }) => name === type)?.fields;
      const kind = nested ? field.type.replace(type, "struct") : field.type;
      const fallback = `${field.default ?? usualDefault(kind)}`;
      return layout({
        name: field.name,
        kind,
        tag: within(field.taggedVersions, version) ? Number(field.tag) : undefined,
        nullable: within(field.nullableVersions, version),
        fallback: fallback.startsWith("0x") ? `${Number(fallback)}` : fallback,
        fields: nested && theirFields(nested, version, specification),
      });
    });
}

function ourFields(fields, version) {
  return Object.entries(fields)
    .filter(([, { minVersion = 0, maxVersion = version }]) => version >= minVersion && version <= maxVersion)
    .map(([name, field]) => {
      const nested = (field.element ?? field).fields;
      return layout({
        name,
        kind: field.element ? `[]${field.element.kind}` : field.kind,
        tag: field.tag,
        nullable: version >= field.nullableFrom,
        fallback: `${field.fallback ?? (version >= field.nullableFrom ? null : usualDefault(field.kind))}`,
        fields: nested && ourFields(nested, version),
      });
    });
}

const versionsOf = ({ min, max }) => Array.from({ length: max - min + 1 }, (_, step) => min + step);

function expectSameLayout(message, specification) {
  for (const version of versionsOf(message.versions)) {
    expect(isFlexible(message.versions, version), `v${version} is flexible`).toBe(
      within(specification.flexibleVersions, version),
    );
    expect(ourFields(message.fields, version), `v${version}`).toEqual(
      theirFields(specification.fields, version, specification),
    );
  }
}

describe(`our definitions are those in Kafka ${KAFKA_VERSION}'s jars:`, () => {
  test.each(Object.entries(messages))("%s", (name, api) => {
    const request = specifications.get(`${name}Request`);
    const [min, max = min] = request.validVersions.split("-").map(Number);
    expect(api.key).toBe(request.apiKey);
    expect(api.versions).toMatchObject({ min, max: request.latestVersionUnstable ? max - 1 : max });

    expectSameLayout(api.request, request);
    expectSameLayout(api.response, specifications.get(`${name}Response`));
  });

  test.each(Object.entries({ ...consumerProtocol, ...coordinatorRecords }))("%s", (name, message) => {
    const specification = specifications.get(name);
    if (specification.type !== "coordinator-key") return expectSameLayout(message, specification);

    // A key has one layout, and its record type stands where other messages have their version.
    expect(versionsOf(message.versions)).toEqual([specification.apiKey]);
    expect(ourFields(message.fields, 0)).toEqual(theirFields(specification.fields, 0, specification));
  });
});
