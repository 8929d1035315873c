import { MalformedError, type Reader } from "./reader";
import type { AnyType, DecodedStruct, Fields, Format, InputStruct, Read, Type, Write } from "./type";
import { Writer } from "./writer";

type Values = Record<string, unknown>;

export function struct<F extends Fields>(fields: F): Type<DecodedStruct<F>, InputStruct<F>> {
  const fallback = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.fallback]));
  return {
    kind: "struct",
    fields,
    fallback: Object.freeze(fallback) as DecodedStruct<F>,
    reader(format) {
      const read = compileReader(fields, { ...format, nullable: false });
      return (format.nullable ? (reader) => (reader.int8() < 0 ? null : read(reader)) : read) as Read<never>;
    },
    writer(format) {
      const write = compileWriter(fields, { ...format, nullable: false });
      if (!format.nullable) return write;
      return (writer, value) => {
        writer.int8(value === null ? -1 : 1);
        if (value !== null) write(writer, value);
      };
    },
  };
}

function isPresent({ minVersion = 0, maxVersion = Number.POSITIVE_INFINITY }: AnyType, format: Format) {
  return format.version >= minVersion && format.version <= maxVersion;
}

function taggedFields(fields: Fields, format: Format) {
  return Object.entries(fields)
    .flatMap(([name, field]) => (field.tag !== undefined && isPresent(field, format) ? { name, field } : []))
    .map((entry) => ({ ...entry, tag: entry.field.tag as number }))
    .sort((left, right) => left.tag - right.tag);
}

/**
 * A loop over the fields would give every struct the same megamorphic call sites. Source text made from our own
 * definitions gives each struct and version an object literal of its own.
 */
function compile<Compiled>(scope: Values, source: string): Compiled {
  return new Function(...Object.keys(scope), `return ${source}`)(...Object.values(scope));
}

function compileReader(fields: Fields, format: Format): Read<Values> {
  const scope: Values = { readTags: tagsReader(fields, format) };
  const properties = Object.entries(fields).map(([name, field]) => {
    const inline = isPresent(field, format) && field.tag === undefined;
    scope[`$${name}`] = inline ? field.reader(format) : field.fallback;
    return inline ? `${name}: $${name}(reader)` : `${name}: $${name}`;
  });
  const tags = format.flexible ? "readTags(reader, value);" : "";
  return compile(scope, `(reader) => { const value = { ${properties.join()} }; ${tags} return value; }`);
}

function compileWriter(fields: Fields, format: Format): Write<unknown> {
  const scope: Values = { writeTags: tagsWriter(fields, format) };
  const statements = Object.entries(fields).map(([name, field]) => {
    if (!isPresent(field, format) || field.tag !== undefined) return "";
    scope[`$${name}`] = field.writer(format);
    scope[`_${name}`] = field.fallback;
    return `$${name}(writer, value.${name} === undefined ? _${name} : value.${name});`;
  });
  if (format.flexible) statements.push("writeTags(writer, value);");
  return compile(scope, `(writer, value) => { ${statements.join("")} }`);
}

function tagsReader(fields: Fields, format: Format) {
  const known = new Map(
    taggedFields(fields, format).map(({ tag, name, field }) => [tag, { name, read: field.reader(format) }]),
  );
  return (reader: Reader, value: Values) => {
    const count = reader.unsignedVarint();
    if (count === 0) return;
    reader.claimEntries(count);
    for (let index = 0; index < count; index++) {
      const field = known.get(reader.unsignedVarint());
      const size = reader.unsignedVarint();
      const end = reader.position + size;
      if (field) value[field.name] = field.read(reader);
      else reader.skip(size);
      if (reader.position !== end) throw new MalformedError("A tagged field does not fill its stated size");
    }
  };
}

function tagsWriter(fields: Fields, format: Format): Write<Values> {
  const known = taggedFields(fields, format).map((entry) => ({
    ...entry,
    write: entry.field.writer(format),
  }));
  return (writer, value) => {
    let count = 0;
    for (const { name, field } of known) if (isSet(value[name], field)) count++;
    writer.unsignedVarint(count);
    if (count === 0) return;
    for (const { tag, name, field, write } of known) {
      if (!isSet(value[name], field)) continue;
      const content = new Writer();
      write(content, value[name] as never);
      writer.unsignedVarint(tag);
      writer.unsignedVarint(content.length);
      writer.bytes(content.toBuffer());
    }
  };
}

const isSet = (value: unknown, field: AnyType) => value !== undefined && value !== field.fallback;
