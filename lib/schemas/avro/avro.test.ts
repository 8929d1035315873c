import avsc from "avsc";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, framed, SchemaError, schemaIdOf } from "..";
import { resolutionProblems } from "./compatibility";
import { parseAvro } from "./types";

const codecOf = (schema, references = []) =>
  compile({ type: "AVRO", text: JSON.stringify(schema), references });
const record = (fields, name = "R") => ({ type: "record", name, fields });
const SEEDED = { seed: 7, numRuns: 150 };

const PLAIN = {
  null: fc.constant(null),
  boolean: fc.boolean(),
  int: fc.integer(),
  long: fc.integer({ min: -(2 ** 51), max: 2 ** 51 }),
  float: fc.float({ noNaN: true }),
  double: fc.double({ noNaN: true }),
  string: fc.string({ unit: "binary" }),
  bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
};
const primitive = fc.constantFrom(...Object.keys(PLAIN));

/** A schema with a value of it, as avsc takes them. */
function typed(depth, name): fc.Arbitrary<{ schema; value }> {
  const plain = primitive.map((schema) => ({ schema, value: PLAIN[schema] }));
  if (depth === 0) return plain;
  const inner = (suffix) => typed(depth - 1, name + suffix);
  const key = fc.stringMatching(/^[a-z]{1,4}$/);
  return fc.oneof(
    plain,
    inner("a").map(({ schema, value }) => ({
      schema: { type: "array", items: schema },
      value: fc.array(value),
    })),
    inner("m").map(({ schema, value }) => ({
      schema: { type: "map", values: schema },
      value: fc.dictionary(key, value),
    })),
    fc.tuple(inner("x"), inner("y")).map(([x, y]) => ({
      schema: record(
        [
          { name: "x", type: x.schema },
          { name: "y", type: y.schema },
        ],
        name,
      ),
      value: fc.record({ x: x.value, y: y.value }),
    })),
    fc.uniqueArray(primitive, { minLength: 1 }).map((schema) => ({
      schema,
      value: fc.oneof(
        ...schema.map((kind) => (kind === "null" ? PLAIN.null : fc.record({ [kind]: PLAIN[kind] }))),
      ),
    })),
  );
}

test("what avsc writes is read as JSON, and written back to the same bytes", () =>
  fc.assert(
    fc.asyncProperty(
      typed(3, "In").chain(({ schema, value }) => fc.tuple(fc.constant(schema), value)),
      async ([inner, value]) => {
        const schema = record([{ name: "it", type: inner }]);
        const type = avsc.Type.forSchema(schema as never, { wrapUnions: true });
        const bytes = type.toBuffer({ it: value });
        const codec = await codecOf(schema);
        expect(codec.encode(codec.decode(bytes))).toEqual(bytes);
        expect(() => codec.encode(codec.example())).not.toThrow();
      },
    ),
    SEEDED,
  ));

test("every 64-bit number is exact", async () => {
  const codec = await codecOf("long");
  expect(codec.encode("9007199254740993").toString("hex")).toBe("8280808080808020");
  fc.assert(
    fc.property(
      fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
      (long) => codec.decode(codec.encode(`${long}`)) === `${long}`,
    ),
    SEEDED,
  );
  expect(() => codec.encode("9223372036854775808")).toThrow("must be of type long");
});

test("any bytes give JSON or a reason, at once", async () => {
  const codec = await codecOf(
    record([
      { name: "nothings", type: { type: "array", items: "null" } },
      { name: "next", type: ["null", "R", "string"] },
    ]),
  );
  expect(() => codec.decode(Buffer.from("feffffffff0f", "hex"))).toThrow("more values than they can hold");
  expect(() => codec.decode(Buffer.alloc(200_000, "0002", "hex"))).toThrow(SchemaError);
  fc.assert(
    fc.property(fc.uint8Array({ max: 5 }), (bytes) => {
      try {
        return "next" in JSON.parse(codec.decode(Buffer.from(bytes)));
      } catch (error) {
        return error instanceof SchemaError;
      }
    }),
    SEEDED,
  );
});

test.each([
  [{ type: "bytes", logicalType: "decimal", precision: 30, scale: 2 }, "-1.28", "0280"],
  [{ type: "fixed", name: "F", size: 3, logicalType: "decimal", precision: 6, scale: 3 }, "0.128", "000080"],
  [{ type: "int", logicalType: "date" }, '"1969-12-31"', "01"],
  [{ type: "long", logicalType: "timestamp-micros" }, '"1969-12-31T23:59:59.999999Z"', "01"],
  [{ type: "long", logicalType: "local-timestamp-millis" }, '"1970-01-01T00:00:00.002"', "04"],
  [{ type: "long", logicalType: "timestamp-millis" }, "9223372036854775807", "feffffffffffffffff01"],
  ["float", "0.1", "cdcccc3d"],
  ["bytes", '"AQI="', "0102"],
])("%j shows as %s", async (schema, json, hex) => {
  const codec = await codecOf(schema);
  expect(codec.decode(Buffer.from(hex, "hex"))).toBe(json);
  expect(codec.encode(json).toString("hex")).toBe(hex);
});

test.each([
  ['{"price": 1.234}', "price must be a decimal with up to 2 places"],
  ['{"price": 1, "day": "2023-02-30"}', "day must be a date"],
  ['{"price": 1, "prize": 2}', "has no field prize"],
  ["{}", "lacks the field price"],
  ['{"price": 1,}', "not JSON"],
])("%s is refused with its place", async (json, problem) => {
  const codec = await codecOf(
    record([
      { name: "price", type: { type: "bytes", logicalType: "decimal", precision: 9, scale: 2 } },
      { name: "day", type: ["null", { type: "int", logicalType: "date" }], default: null },
    ]),
  );
  expect(() => codec.encode(json)).toThrow(problem);
});

test("spellings of one schema are equal, and a changed default is not", async () => {
  const canonical = async (schema) => (await codecOf(schema)).canonical();
  const short = {
    ...record([
      { name: "n", type: "int", default: 1 },
      { name: "r", type: ["null", "R"] },
    ]),
    namespace: "a",
  };
  const long = (fallback) =>
    record(
      [
        { default: fallback, type: { type: "int" }, name: "n" },
        { name: "r", type: ["null", "a.R"] },
      ],
      "a.R",
    );
  expect(await canonical(short)).toBe(await canonical(long(1)));
  expect(await canonical(short)).not.toBe(await canonical(long(2)));
});

test("compatibility agrees with avsc's resolvers", () => {
  const type = fc.oneof(
    fc.constantFrom(
      "int",
      "long",
      "float",
      "double",
      "string",
      "bytes",
      ["null", "int"],
      ["null", "long", "string"],
    ),
    fc.constantFrom("int", "double").map((items) => ({ type: "array", items })),
  );
  const field = fc
    .record({ name: fc.constantFrom("a", "b"), type })
    .chain((one) =>
      one.type[0] === "null" ? fc.constantFrom(one, { ...one, default: null }) : fc.constant(one),
    );
  const schema = fc.uniqueArray(field, { selector: ({ name }) => name }).map((fields) => record(fields));
  const parsed = (one) => parseAvro({ text: JSON.stringify(one), references: [] });
  const typeOf = (one) => avsc.Type.forSchema(one, { wrapUnions: true });
  fc.assert(
    fc.property(schema, schema, (reader, writer) => {
      const resolving = expect(() => typeOf(reader).createResolver(typeOf(writer)));
      (resolutionProblems(parsed(reader), parsed(writer)).length > 0 ? resolving : resolving.not).toThrow();
    }),
    { seed: 7, numRuns: 400 },
  );
});

test("an 8-byte key holding 42 carries no schema id", () => {
  expect(schemaIdOf(Buffer.from("000000000000002a", "hex"))).toBeUndefined();
  expect(schemaIdOf(framed(258, Buffer.of(1)))).toBe(258);
});
