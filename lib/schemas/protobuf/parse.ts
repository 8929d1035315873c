import protobuf, { type Namespace, type Root, type Type } from "protobufjs";
import descriptorJson from "protobufjs/google/protobuf/descriptor.json";
import type { Schema } from "../schema";
import { protoText } from "./print";

const proto3 = (name: string, body: string) => `syntax = "proto3"; package ${name}; ${body}`;

/** Serializers import these without registering them. protobufjs has those of google/protobuf. */
const KNOWN_FILES = new Map(
  Object.entries({
    "confluent/type/decimal.proto": proto3(
      "confluent.type",
      "message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }",
    ),
    "google/type/date.proto": proto3(
      "google.type",
      "message Date { int32 year = 1; int32 month = 2; int32 day = 3; }",
    ),
    "google/type/timeofday.proto": proto3(
      "google.type",
      "message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }",
    ),
    "google/type/money.proto": proto3(
      "google.type",
      "message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }",
    ),
    "google/type/latlng.proto": proto3(
      "google.type",
      "message LatLng { double latitude = 1; double longitude = 2; }",
    ),
  }),
);

export interface ProtoFile {
  text: string;
  package: string | undefined;
  imports: string[];
  /** Its own top-level messages, enums, services and extensions, in order. */
  declared: protobuf.ReflectionObject[];
  /** Its options are the file's. */
  alone: Namespace;
}

const KEEP_CASE = { keepCase: true };

/** Reads a schema, as `.proto` text or a descriptor in Base64, with all that it imports. */
export function parseProto({ text: given, references }: Omit<Schema, "type">): ProtoFile {
  const root: Root = new protobuf.Root();
  const texts = new Map([...KNOWN_FILES, ...references.map(({ name, text }) => [name, text] as const)]);
  const loaded = new Set<string>();

  function load(text: string) {
    const { imports = [], weakImports = [] } = protobuf.parse(text, root, KEEP_CASE);
    for (const name of [...imports, ...weakImports]) {
      if (loaded.has(name)) continue;
      loaded.add(name);
      const builtIn =
        name === "google/protobuf/descriptor.proto" ? descriptorJson : protobuf.common.get(name);
      const source = texts.get(name);
      if (builtIn?.nested) root.addJSON(builtIn.nested);
      else if (source !== undefined) load(protoText(source));
    }
  }

  const text = protoText(given);
  load(text);
  root.resolveAll();
  // Parsed again by itself, since a package that files share does not say which declared what.
  const own = protobuf.parse(text, KEEP_CASE);
  const [alone, joined] = [own.root, root].map((one) => (own.package ? one.define(own.package) : one)) as [
    Namespace,
    Namespace,
  ];
  const declared = alone.nestedArray.flatMap(({ name }) => joined.get(name) ?? []);
  return { text, package: own.package, imports: own.imports ?? [], declared, alone };
}

export const messagesAmong = (objects: protobuf.ReflectionObject[]): Type[] =>
  objects.filter((object) => object instanceof protobuf.Type);
