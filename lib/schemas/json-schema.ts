import Ajv, { type Options } from "ajv";
import Ajv2019 from "ajv/dist/2019.js";
import Ajv2020 from "ajv/dist/2020.js";
import { RE2JS } from "re2js";
import { indented, isObject, type JsonObject, parseJson, sortedJson } from "./json";
import { type Codec, type Schema, SchemaError } from "./schema";

const MAX_EXAMPLE_DEPTH = 4;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Linear in time. It compiles at first use, since a pattern that it cannot run does not make a schema invalid. */
function regExp(pattern: string) {
  let compiled: RE2JS | undefined;
  function test(text: string) {
    compiled ??= RE2JS.compile(RE2JS.translateRegExp(pattern));
    return compiled.matcher(text).find();
  }
  return { test, toString: () => pattern };
}

const OPTIONS: Options = {
  strict: false,
  logger: false,
  validateFormats: false,
  // Schemas of drafts 4 and 6 name a meta-schema that Ajv lacks.
  validateSchema: false,
  multipleOfPrecision: 8,
  code: { regExp: Object.assign(regExp, { code: "regExp" }) },
};

function validatorOf(root: JsonObject | boolean, references: Schema["references"]) {
  const draft = String(Object(root).$schema);
  const ajv = new (draft.includes("2020-12") ? Ajv2020 : draft.includes("2019-09") ? Ajv2019 : Ajv)(OPTIONS);
  // Draft 4's name for $id, which Ajv refuses.
  ajv.removeKeyword("id");
  const base = Object(root).$id;
  for (const { name, text } of references) {
    ajv.addSchema(JSON.parse(text), URL.parse(name, base)?.href ?? name);
  }
  return ajv.compile(root);
}

function exampleOf(schema: unknown, depth = 0): unknown {
  if (!isObject(schema) || depth > MAX_EXAMPLE_DEPTH) return null;
  const [given] = [schema.const, schema.default, schema.enum, schema.examples]
    .flatMap((value, index) => (index < 2 ? [value] : value))
    .filter((value) => value !== undefined);
  if (given !== undefined) return given;
  const type = [schema.type ?? "object"].flat().find((name) => name !== "null");
  if (type === "array") return [];
  if (type === "string") return "";
  if (type === "boolean") return false;
  if (type === "number" || type === "integer") return schema.minimum ?? 0;
  const properties = Object.entries(schema.properties ?? {});
  return Object.fromEntries(properties.map(([name, inner]) => [name, exampleOf(inner, depth + 1)]));
}

export function createCodec({ text, references }: Schema): Codec {
  const exact = parseJson("The schema", text);
  if (!isObject(exact) && typeof exact !== "boolean") throw new SchemaError("A JSON Schema is an object.");
  // Reading needs no validator, so a schema that Ajv refuses does not hide messages.
  let compiled: ReturnType<typeof validatorOf> | undefined;
  const validator = () => (compiled ??= validatorOf(JSON.parse(text), references));

  return {
    type: "JSON",
    messageNames: [],
    vocabulary: { names: [], hasBase64: false },
    decode(payload) {
      const json = utf8.decode(payload);
      JSON.parse(json);
      return json;
    },
    encode(json) {
      const validate = validator();
      if (validate(parseJson("The value", json, Number))) return Buffer.from(json.trim());
      const { instancePath, message, params } = validate.errors?.[0] ?? {};
      const extra = params?.additionalProperty ? `: ${params.additionalProperty}` : "";
      throw new SchemaError(`${instancePath || "The value"} ${message}${extra}`);
    },
    example: () => indented(exampleOf(exact)),
    canonical() {
      validator();
      return sortedJson(exact);
    },
  };
}
