import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, SchemaError } from ".";
import { serializedProto } from "./protobuf/codec";
import { protoText } from "./protobuf/print";

const ORDER = {
  type: "PROTOBUF" as const,
  text: `syntax = "proto3"; package shop; option java_package = "com.shop";
    import "google/protobuf/timestamp.proto"; import "money.proto";
    // Comments are no part of what a schema is.
    message Order {
      reserved 20 to 22; reserved "old";
      uint64 order_id = 1; optional string note = 2 [deprecated = true]; map<int64, Line> lines = 3;
      oneof payer { string card = 4; sint64 account = 5; }
      google.protobuf.Timestamp at = 6; State state = 7; repeated float weights = 8;
      message Line { Money price = 1; }
    }
    enum State { NEW = 0; PAID = 1; }
    message Refund { bytes proof = 1; }`,
  references: [
    { name: "money.proto", text: 'syntax = "proto3"; package shop; message Money { int64 cents = 1; }' },
  ],
};

test("Protobuf keeps declared names and 64-bit numbers, and shows the zeros that the wire leaves out", async () => {
  const codec = await compile(ORDER);
  const json =
    '{"order_id":18446744073709551615,"lines":{"-9007199254740993":{"price":{"cents":9007199254740993}}},' +
    '"account":0,"at":"2024-05-06T07:08:09.123456789Z","state":"PAID","weights":[0.1]}';
  expect(codec.decode(codec.encode(json))).toBe(json);
  expect(codec.decode(Buffer.of(0))).toBe('{"order_id":0,"lines":{},"state":"NEW","weights":[]}');
  expect(() => codec.encode('{"order":1}')).toThrow("unknown field");
  for (const name of codec.messageNames) expect(() => codec.encode(codec.example(name), name)).not.toThrow();
});

test("a message is named by its path of indexes", async () => {
  const codec = await compile(ORDER);
  expect(codec.messageNames).toEqual(["shop.Order", "shop.Order.Line", "shop.Refund"]);
  const frames = codec.messageNames.map((name) => codec.encode("{}", name));
  expect(frames.map((bytes) => bytes.toString("hex"))).toEqual(["00", "040000", "0202"]);
  expect(frames.map((bytes) => codec.messageNameOf?.(bytes))).toEqual(codec.messageNames);
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      try {
        return typeof JSON.parse(codec.decode(Buffer.from([0, ...bytes]))) === "object";
      } catch (error) {
        return error instanceof SchemaError;
      }
    }),
    { seed: 7 },
  );
});

test.each([
  ORDER.text,
  'message Old { required int32 a = 1 [default = -3]; repeated int32 b = 2 [packed = true]; optional string c = 3 [default = "x\\"y"]; extensions 100 to 199; } extend Old { optional bool d = 100; }',
  'edition = "2023"; message New { int32 a = 1 [features.field_presence = IMPLICIT]; }',
])("text and its descriptor are one schema (%#)", async (text) => {
  const canonical = async (spelling) => (await compile({ ...ORDER, text: spelling })).canonical();
  const descriptor = serializedProto({ ...ORDER, text });
  expect(await canonical(descriptor)).toBe(await canonical(text));
  expect(protoText(descriptor)).toMatch(/^(syntax|edition) = /);
  expect(await canonical(text.replace("= 1", "= 9"))).not.toBe(await canonical(text));
});

test("a missing import is named", () =>
  expect(compile({ ...ORDER, references: [] })).rejects.toThrow(/Money/));

test.each(["http://json-schema.org/draft-04/schema#", "https://json-schema.org/draft/2020-12/schema"])(
  "JSON Schema of %s follows references, and sends numbers as typed",
  async ($schema) => {
    const code = { name: "code.json", text: '{"type":"string","pattern":"^(a+)+$"}' };
    const text = JSON.stringify({
      $schema,
      properties: { id: { type: "integer" }, code: { $ref: "code.json" } },
    });
    const codec = await compile({ type: "JSON", text, references: [code] });
    expect(codec.decode(codec.encode('{"id":9007199254740993,"code":"aa"}'))).toBe(
      '{"id":9007199254740993,"code":"aa"}',
    );
    expect(() => codec.encode(`{"code":"${"a".repeat(100)}!"}`)).toThrow("/code must match pattern");
    expect(() => codec.decode(Buffer.from("{"))).toThrow(SchemaError);
    expect((await compile({ type: "JSON", text, references: [] })).canonical).toThrow("code.json");
  },
);
