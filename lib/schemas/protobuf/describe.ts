import protobuf, { type Field, type ReflectionObject, type Type } from "protobufjs";
import {
  type EnumDescriptor,
  type FieldDescriptor,
  type FileDescriptor,
  jsonNameOf,
  type MessageDescriptor,
  type Options,
  type ServiceDescriptor,
} from "./descriptors";
import { messagesAmong, type ProtoFile } from "./parse";

// protobufjs's own toDescriptor loses files and imports, and gives map entries names that other libraries refuse.

const isCustom = (name: string) => name.startsWith("(");

function optionsOf({ options = {} }: { options?: Options }): Options | undefined {
  const found: Options = {};
  for (const [key, value] of Object.entries(options)) {
    if (isCustom(key) || ["default", "json_name", "proto3_optional"].includes(key)) continue;
    const [outer = "", inner] = key.split(".").map(jsonNameOf);
    found[outer] = inner ? { ...Object(found[outer]), [inner]: value } : value;
  }
  return Object.keys(found).length > 0 ? found : undefined;
}

function typeOf({ type, resolvedType }: Pick<Field, "type" | "resolvedType">) {
  if (!resolvedType) return { type: `TYPE_${type.toUpperCase()}` };
  const kind = resolvedType instanceof protobuf.Enum ? "TYPE_ENUM" : "TYPE_MESSAGE";
  return { type: kind, typeName: resolvedType.fullName };
}

const entryName = ({ name }: Field) => `${protobuf.util.ucFirst(jsonNameOf(name))}Entry`;

function describeField(field: Field, oneofs: ReflectionObject[] = []): FieldDescriptor {
  const { name, id, map, repeated, required, partOf, options } = field;
  return {
    name,
    number: id,
    label: map || repeated ? "LABEL_REPEATED" : required ? "LABEL_REQUIRED" : "LABEL_OPTIONAL",
    ...(map
      ? { type: "TYPE_MESSAGE", typeName: `${field.parent?.fullName}.${entryName(field)}` }
      : typeOf(field.extensionField ?? field)),
    extendee: field.extensionField?.parent?.fullName,
    jsonName: options?.json_name,
    defaultValue: options?.default === undefined ? undefined : `${options.default}`,
    oneofIndex: partOf && oneofs.includes(partOf) ? oneofs.indexOf(partOf) : undefined,
    proto3Optional: options?.proto3_optional,
    options: optionsOf(field),
  };
}

function describeEntry(field: protobuf.MapField & Field): MessageDescriptor {
  const label = "LABEL_OPTIONAL";
  return {
    name: entryName(field),
    options: { mapEntry: true },
    field: [
      { name: "key", number: 1, label, ...typeOf({ type: field.keyType, resolvedType: null }) },
      { name: "value", number: 2, label, ...typeOf(field) },
    ],
  };
}

const rangesOf = (list: (number[] | string)[] = [], beyond: number) =>
  list.flatMap((range) =>
    Array.isArray(range) ? { start: Number(range[0]), end: Number(range[1]) + beyond } : [],
  );

const reservations = ({ reserved = [] }: Type | protobuf.Enum, beyond: number) => ({
  reservedRange: rangesOf(reserved, beyond),
  reservedName: reserved.filter((item) => typeof item === "string"),
});

function describeEnum(one: protobuf.Enum): EnumDescriptor {
  const value = Object.entries(one.values).map(([name, number]) => ({
    name,
    number,
    options: optionsOf({ options: one.valuesOptions?.[name] }),
  }));
  return { name: one.name, value, options: optionsOf(one), ...reservations(one, 0) };
}

const declarations = (objects: ReflectionObject[]) => ({
  enumType: objects.filter((one) => one instanceof protobuf.Enum).map(describeEnum),
  extension: objects.filter((one) => one instanceof protobuf.Field).map((field) => describeField(field)),
});

function describeMessage(type: Type): MessageDescriptor {
  // The oneofs that stand for `optional` must come last.
  const oneofs = type.oneofsArray.toSorted((a, b) => Number(a.isProto3Optional) - Number(b.isProto3Optional));
  const fields = type.fieldsArray.filter(({ declaringField }) => !declaringField);
  const maps = fields.filter((field) => field instanceof protobuf.MapField);
  return {
    name: type.name,
    field: fields.map((field) => describeField(field, oneofs)),
    oneofDecl: oneofs.map(({ name }) => ({ name })),
    nestedType: [...messagesAmong(type.nestedArray).map(describeMessage), ...maps.map(describeEntry)],
    extensionRange: rangesOf(type.extensions, 1),
    options: optionsOf(type),
    ...declarations(type.nestedArray),
    ...reservations(type, 1),
  };
}

const describeService = ({ name, methodsArray }: protobuf.Service): ServiceDescriptor => ({
  name,
  method: methodsArray.map((method) => ({
    name: method.name,
    inputType: method.resolvedRequestType?.fullName ?? method.requestType,
    outputType: method.resolvedResponseType?.fullName ?? method.responseType,
    clientStreaming: method.requestStream,
    serverStreaming: method.responseStream,
  })),
});

export function describeFile(file: ProtoFile): FileDescriptor {
  const { declared, imports, text } = file;
  const edition: string = Object(declared[0])._edition ?? "proto2";
  const isPublic = (name: string) => text.includes(`public "${name}"`);
  return {
    name: "default",
    ...(edition.startsWith("proto")
      ? { syntax: edition }
      : { syntax: "editions", edition: `EDITION_${edition}` }),
    package: file.package,
    dependency: imports,
    publicDependency: imports.flatMap((name, index) => (isPublic(name) ? index : [])),
    options: optionsOf(file.alone),
    messageType: messagesAmong(declared).map(describeMessage),
    service: declared.filter((one) => one instanceof protobuf.Service).map(describeService),
    ...declarations(declared),
  };
}

/** They are left out of a descriptor, yet a change to one is a new schema. */
export function customOptions(object: ReflectionObject): string[] {
  const own = Object.entries(object.options ?? {}).filter(([name]) => isCustom(name));
  const { fieldsArray = [], nestedArray = [], methodsArray = [] } = Object(object);
  const inner = [...fieldsArray, ...nestedArray, ...methodsArray].flatMap(customOptions);
  return [...own.map((option) => `${object.fullName} ${JSON.stringify(option)}`), ...inner];
}
