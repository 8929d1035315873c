import { openAsBlob, readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { JsonSchema } from "@/lib/contract/table";
import { kebabCase } from "@/lib/contract/words";

const STANDARD_INPUT = 0;

/** JSON as it is typed, or from `@FILE`, or with `@-` from standard input. */
export function readJson(text: string): unknown {
  try {
    const source = text.startsWith("@")
      ? readFileSync(text === "@-" ? STANDARD_INPUT : text.slice(1))
      : undefined;
    return JSON.parse(source ? new TextDecoder().decode(source) : text);
  } catch (error) {
    throw new InvalidArgumentError(`It takes JSON, or @FILE: ${(error as Error).message}`);
  }
}

export function addPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError("Write it as KEY=VALUE.");
  return { ...earlier, [key]: value };
}

function readNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

/** A file is opened only once the command runs, as that cannot be waited for while flags are read. */
class FilePath {
  constructor(readonly path: string) {}
}

export async function withFilesOpened(input: Record<string, unknown>) {
  const open = async (value: unknown) =>
    value instanceof FilePath ? new File([await openAsBlob(value.path)], basename(value.path)) : value;
  return Object.fromEntries(
    await Promise.all(Object.entries(input).map(async ([field, value]) => [field, await open(value)])),
  );
}

/** What a field may be, with nullable and either-or types taken apart. */
function alternatives(schema: JsonSchema): JsonSchema[] {
  const parts = schema.anyOf ?? schema.oneOf;
  return parts ? parts.flatMap(alternatives) : schema.type === "null" ? [] : [schema];
}

const hasType = (schemas: JsonSchema[], ...types: string[]) =>
  schemas.some(({ type }) => [type].flat().some((name) => types.includes(name ?? "")));

interface Reader {
  placeholder: string;
  read: (text: string, earlier: never) => unknown;
  repeatable?: true;
}

function readerOf(schema: JsonSchema): Reader {
  const schemas = alternatives(schema);
  const list = schemas.find(({ type }) => type === "array");
  const [first = {}] = schemas;
  if (first.format === "binary") return { placeholder: "FILE", read: (text) => new FilePath(text) };
  if (list) {
    const item = readerOf(Object(list.items));
    if (item.placeholder === "JSON" || item.repeatable) return { placeholder: "JSON", read: readJson };
    const read = (text: string, earlier: unknown[] = []) => [...earlier, item.read(text, undefined as never)];
    return { ...item, read, repeatable: true };
  }
  if (first.propertyNames && hasType(alternatives(Object(first.additionalProperties)), "string")) {
    return { placeholder: "KEY=VALUE", read: addPair, repeatable: true };
  }
  if (hasType(schemas, "string")) return { placeholder: "TEXT", read: (text) => text };
  if (hasType(schemas, "integer", "number")) return { placeholder: "N", read: readNumber };
  return { placeholder: "JSON", read: readJson };
}

/** Gives the command a flag for one field of its operation's input. The server checks the values. */
export function addFlag(command: Command, field: string, schema: JsonSchema) {
  const flag = kebabCase(field);
  const schemas = alternatives(schema);
  if (hasType(schemas, "boolean")) {
    command.option(`--${flag}`, schema.description);
    command.addOption(new Option(`--no-${flag}`).hideHelp(schema.default !== true));
    return;
  }
  const { placeholder, read, repeatable } = readerOf(schema);
  const usual = typeof schema.default === "object" || schema.default === "" ? undefined : schema.default;
  const notes = [
    schema.description,
    schemas.flatMap((choice) => choice.enum ?? []).join(", "),
    repeatable && "(repeatable)",
    usual !== undefined && `(default: ${usual})`,
  ];
  command.option(
    `--${flag} <${placeholder}>`,
    notes.filter(Boolean).join(" "),
    read as (text: string) => unknown,
  );
}
