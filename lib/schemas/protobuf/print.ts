import {
  type EnumDescriptor,
  type FieldDescriptor,
  type FileDescriptor,
  jsonNameOf,
  type MessageDescriptor,
  type Options,
  readDescriptor,
  type ServiceDescriptor,
} from "./descriptors";

/** The standard options whose values are enums, and so have no quotes. */
const ENUM_OPTIONS = /^(optimize_for|ctype|jstype|idempotency_level|retention|targets|features\..*)$/;

const block = (head: string, lines: string[]) => [`${head} {`, ...lines.map((line) => `  ${line}`), "}"];

function settings(options: Options = {}, prefix = ""): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const name = prefix + key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    if (Array.isArray(value)) return [];
    if (typeof value === "object") return settings(value as Options, `${name}.`);
    return `${name} = ${ENUM_OPTIONS.test(name) ? value : JSON.stringify(value)}`;
  });
}

const optionLines = (options?: Options) => settings(options).map((setting) => `option ${setting};`);
const inBrackets = (list: string[]) => (list.length > 0 ? ` [${list.join(", ")}]` : "");
const typeOf = ({ type, typeName }: FieldDescriptor) => typeName || type.replace("TYPE_", "").toLowerCase();
const span = (first: number, last: number) => (first === last ? `${first}` : `${first} to ${last}`);

/** A message's ranges end before `end`, and an enum's at it. */
const reservedLines = ({ reservedRange = [], reservedName = [] }: EnumDescriptor, beyond: number) => [
  ...reservedRange.map(({ start, end }) => `reserved ${span(start, end - beyond)};`),
  ...reservedName.map((name) => `reserved ${JSON.stringify(name)};`),
];

function fieldLine(field: FieldDescriptor, syntax: string, siblings: MessageDescriptor[] = []): string {
  const { name, number, label, jsonName, defaultValue, type } = field;
  if (type === "TYPE_GROUP") throw new Error(`${name} is a group, which is not supported`);
  const entry = siblings.find(
    ({ name, options }) => options?.mapEntry && field.typeName?.endsWith(`.${name}`),
  );
  const isInOneof = field.oneofIndex !== undefined && !field.proto3Optional;
  const hasLabel = label === "LABEL_REPEATED" || field.proto3Optional || (syntax === "proto2" && !isInOneof);
  const head = entry
    ? `map<${entry.field?.map(typeOf).join(", ")}>`
    : `${hasLabel ? `${label.replace("LABEL_", "").toLowerCase()} ` : ""}${typeOf(field)}`;
  const list = settings(field.options);
  if (jsonName && jsonName !== jsonNameOf(name)) list.push(`json_name = ${JSON.stringify(jsonName)}`);
  if (defaultValue !== undefined) {
    list.push(`default = ${/STRING|BYTES/.test(type) ? JSON.stringify(defaultValue) : defaultValue}`);
  }
  return `${head} ${name} = ${number}${inBrackets(list)};`;
}

const extensionLines = (fields: FieldDescriptor[] = [], syntax: string) =>
  fields.flatMap((field) => block(`extend ${field.extendee}`, [fieldLine(field, syntax)]));

const enumLines = (one: EnumDescriptor) =>
  block(`enum ${one.name}`, [
    ...optionLines(one.options),
    ...reservedLines(one, 0),
    ...(one.value ?? []).map(
      ({ name, number, options }) => `${name} = ${number}${inBrackets(settings(options))};`,
    ),
  ]);

function messageLines(message: MessageDescriptor, syntax: string): string[] {
  const { field: fields = [], nestedType = [], oneofDecl = [], extensionRange = [] } = message;
  const line = (field: FieldDescriptor) => fieldLine(field, syntax, nestedType);
  const fieldLines = fields.flatMap((field) => {
    if (field.oneofIndex === undefined || field.proto3Optional) return line(field);
    const members = fields.filter(({ oneofIndex }) => oneofIndex === field.oneofIndex);
    return members[0] === field ? block(`oneof ${oneofDecl[field.oneofIndex]?.name}`, members.map(line)) : [];
  });
  return block(`message ${message.name}`, [
    ...optionLines(message.options),
    ...reservedLines(message, 1),
    ...extensionRange.map(({ start, end }) => `extensions ${span(start, end - 1)};`),
    ...fieldLines,
    ...nestedType.flatMap((inner) => (inner.options?.mapEntry ? [] : messageLines(inner, syntax))),
    ...(message.enumType ?? []).flatMap(enumLines),
    ...extensionLines(message.extension, syntax),
  ]);
}

function serviceLines({ name, method = [] }: ServiceDescriptor): string[] {
  const side = (type: string, isStream?: boolean) => `(${isStream ? "stream " : ""}${type})`;
  const calls = method.map(
    (call) =>
      `rpc ${call.name}${side(call.inputType, call.clientStreaming)} returns ${side(call.outputType, call.serverStreaming)};`,
  );
  return block(`service ${name}`, calls);
}

export function printProto(file: FileDescriptor): string {
  const syntax = file.syntax || "proto2";
  const imports = (file.dependency ?? []).map(
    (name, index) =>
      `import ${file.publicDependency?.includes(index) ? "public " : ""}${JSON.stringify(name)};`,
  );
  const sections = [
    [
      file.edition ? `edition = "${file.edition.replace("EDITION_", "")}";` : `syntax = "${syntax}";`,
      ...(file.package ? [`package ${file.package};`] : []),
    ],
    imports,
    optionLines(file.options).sort(),
    ...(file.messageType ?? []).map((message) => messageLines(message, syntax)),
    ...(file.enumType ?? []).map(enumLines),
    extensionLines(file.extension, syntax),
    ...(file.service ?? []).map(serviceLines),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

/** Python, Go and .NET register a descriptor in Base64, where Java and people give text. */
export const isDescriptor = (schema: string) => /^[A-Za-z0-9+/]+=*$/.test(schema);

export const protoText = (schema: string) =>
  isDescriptor(schema) ? printProto(readDescriptor(Buffer.from(schema, "base64"))) : schema;
