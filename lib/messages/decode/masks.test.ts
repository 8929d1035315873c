import fc from "fast-check";
import { expect, test } from "vitest";
import { maskDefinition } from "@/lib/contract/masking";
import { FORMATS } from "@/lib/contract/messages-formats";
import { decode } from "../testing/records";

const hiding = (fields, part = "value") => ({ masks: [{ part, fields }] });

test.each([
  ["email", '{"id":9007199254740993,"email":"a@b"}', '{"id":9007199254740993,"email":"•••"}'],
  ["card_number", '[{"a":{"CardNumber":4111}}]', '[{"a":{"CardNumber":"•••"}}]'],
  [
    "card.number",
    '{"number":1,"card":{"shop.Card":{"number":2}}}',
    '{"number":1,"card":{"shop.Card":{"number":"•••"}}}',
  ],
  ["card.number", '{"card.number":2}', '{"card.number":"•••"}'],
  ["name, *token", '{"accessToken":{"a":1},"name":null}', '{"accessToken":"•••","name":"•••"}'],
  ["email", '{"\\u0065mail":"a@b"}', '{"\\u0065mail":"•••"}'],
  ["email", '{"after":"{\\"email\\":\\"a@b\\"}"}', '{"after":"{\\"email\\":\\"•••\\"}"}'],
  ["email", '{"after":"{\\"email\\":\\"a@b"}', '{"after":"•••"}'],
  ["email", '{"a":{"email":"a@b"},"a":1}', '{"a":{"email":"•••"},"a":1}'],
  ["email", '{ "b": 1.0, "2": [], "email" : [ {"a": 1}, 2 ] }', '{ "b": 1.0, "2": [], "email" : "•••" }'],
  ["email", '{"error":"Failed on {\\"email\\":\\"a@b\\"}"}', '{"error":"•••"}'],
  ["user.email", `{"error":"{'user': {'email': 'a@b'}}"}`, '{"error":"•••"}'],
  ["value.email", '{"email":"a@b"}', '{"email":"•••"}'],
  ["/user/email", '{"user":{"email":"a@b"}}', '{"user":{"email":"•••"}}'],
  ["items.*.pin, items.0.tag", '{"items":[{"pin":1,"tag":2}]}', '{"items":[{"pin":"•••","tag":"•••"}]}'],
  ["email", '{"email":"a@b"', "•••"],
  ["email", "email=a@b", "•••"],
  ["", '{"id":1}', "•••"],
])("the fields %j turn %s into %s", async (fields, value, text) => {
  expect(await decode({ key: "k", value }, hiding(fields))).toMatchObject({
    key: { text: "k" },
    value: { text },
    masked: true,
  });
});

test("a message without the field, and a tombstone, stay as they are", async () => {
  const value = '{ "id": 1.0, "note": "[draft]" }';
  expect(await decode({ value }, hiding("email"))).toMatchObject({ value: { text: value }, masked: false });
  expect(await decode({ key: "k" }, hiding(""))).toMatchObject({ value: null, masked: false });
});

test("headers are hidden by name, or all together", async () => {
  const headers = { Authorization: "secret", trace: "t" };
  const shown = async (fields) =>
    (await decode({ headers }, hiding(fields, "headers"))).headers.map(({ value }) => value.text);
  expect(await shown("authorization")).toEqual(["•••", "t"]);
  expect(await shown("")).toEqual(["•••", "•••"]);
});

test("a header that quotes a hidden field does not give it away", async () => {
  const quote = '{"email":"a@b"}';
  const binary = Buffer.from(`\xac\xed\0${quote}`, "latin1");
  const headers = { copy: quote, error: `Failed on ${quote}`, binary, trace: 'a "b": c' };
  const shown = (await decode({ headers }, hiding("email"))).headers.map(({ value }) => value.text);
  expect(shown).toEqual(['{"email":"•••"}', "•••", "•••", 'a "b": c']);
});

test("nor does it give away a value that is hidden whole", async () => {
  const headers = { error: 'Failed on {"email":"a@b"}', trace: "t" };
  expect((await decode({ headers }, hiding(""))).headers.map(({ value }) => value.text)).toEqual([
    "•••",
    "t",
  ]);
});

test.each([
  { fields: "email phone" },
  { fields: "email; phone" },
  { fields: "email，phone" },
  { fields: "$.items[0].price" },
  { topics: "orders payments" },
  { topics: "orders|payments" },
  { clusters: "prod test" },
])("%j would hide nothing, and is refused", (rule) => {
  expect(maskDefinition.safeParse({ topics: "orders, pay*", fields: "a, b.c" }).success).toBe(true);
  expect(maskDefinition.safeParse({ topics: "orders", ...rule }).success).toBe(false);
});

test("any JSON comes out as if the field had been replaced after parsing", async () => {
  const objects = fc.object({
    key: fc.constantFrom("pin", "a", "b"),
    values: [fc.nat(), fc.constantFrom("]", '"')],
  });
  await fc.assert(
    fc.asyncProperty(objects, async (object) => {
      const { value } = await decode({ value: JSON.stringify(object, null, 1) }, hiding("pin"));
      expect(value.text).toBe(JSON.stringify(object, (name, inner) => (name === "pin" ? "•••" : inner), 1));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("in any format, nesting and state of damage, the result does not depend on the hidden field", async () => {
  const wrappers = fc.array(
    fc.constantFrom(
      (json) => `[1,${json}]`,
      (json) => `{"a":${json},"b":2}`,
      (json) => `{"__proto__":${json}}`,
      (json) => `{"isLosslessNumber":true,"value":${json}}`,
      (json) => `{"payload":${JSON.stringify(json)}}`,
    ),
    { maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(wrappers, fc.constantFrom(...FORMATS), fc.nat(3), async (wraps, valueFormat, lost) => {
      const [one, other] = await Promise.all(
        ["1111", "2222"].map((secret) => {
          const json = wraps.reduce((inner, wrap) => wrap(inner), `{"pin":"${secret}"}`);
          return decode({ value: json.slice(0, json.length - lost) }, { ...hiding("pin"), valueFormat });
        }),
      );
      expect(one).toEqual(other);
    }),
    { seed: 2, numRuns: 500 },
  );
});
