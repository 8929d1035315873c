import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMATS } from "@/lib/contract/messages-formats";
import { compile, framed } from "@/lib/schemas";
import { buildBatch, RecordCursor } from "@/lib/wire/records";
import { decode, long, SOURCE, stored } from "../testing/records";
import { compileFilter } from "./index";
import { compileSieve } from "./sieve";

const ORDER = {
  key: long(42),
  value:
    '{"id":9007199254740993,"price":2.5,"count":2,"city":"Z\\u00fcrich","constructor":"x","tags":["new"]}',
  headers: { source: "Web", attempt: long(3) },
};

const NO_SCHEMAS = { vocabularyOf: () => undefined };

const matches = async (text, fields = ORDER, source = {}) =>
  (await compileFilter(text)).keep([await decode(fields, source)]).length === 1;

function passesSieve(sieve, fields) {
  const cursor = new RecordCursor(buildBatch([stored(fields)]));
  cursor.next();
  return sieve(cursor.buffer)(cursor);
}

test.each([
  [{ contains: "Zürich" }, true],
  [{ contains: "42" }, true],
  [{ contains: "attempt" }, true],
  [{ contains: "web" }, false],
  [{ contains: "web", ignoreCase: true }, true],
  [{ contains: "W.b", ignoreCase: true }, false],
  [{ regex: "^W.b$" }, true],
  [{ regex: "^w.b$", ignoreCase: true }, true],
  [{ contains: "Web", regex: "^absent" }, false],
  [{ cel: "value.id == 9007199254740993" }, true],
  [{ cel: "value.id == 9007199254740992" }, false],
  [{ cel: "value.price * value.count == 5 && value.count > 1.5" }, true],
  [{ cel: 'key == 42 && headers.source == "Web" && headers["attempt"] >= 3' }, true],
  [{ cel: 'value.constructor == "x" && value.tags.exists(tag, tag.matches("^n"))' }, true],
  [{ cel: '(value.tags + ["a"]).join("-") == "new-a" && value.tags.join() + "s" == "news"' }, true],
  [{ cel: "has(value.city) && !has(value.town) && value.city.lowerAscii().size() == 6" }, true],
  [{ cel: 'partition == 0 && offset == 7 && timestamp > timestamp("2023-01-01T00:00:00Z")' }, true],
])("%j is %s", async (text, expected) => {
  expect(await matches(text)).toBe(expected);
});

test.each([
  [{ regex: "(a" }, "INVALID_REGEX"],
  [{ regex: "(a)\\1" }, "INVALID_REGEX"],
  [{ cel: 'value.tags.exists(tag, tag.matches("(?=a)"))' }, "INVALID_REGEX"],
  [{ cel: "value.id ==" }, "INVALID_CEL"],
  [{ cel: "process.exit(1)" }, "INVALID_CEL"],
  [{ cel: "offset + 1" }, "INVALID_CEL"],
])("%j is refused", async (text, code) => {
  await expect(compileFilter(text)).rejects.toMatchObject({ code });
});

test("a pattern that would backtrack for ever is answered, also inside CEL", async () => {
  const fields = { value: `${"a".repeat(5000)}!` };
  for (const text of [{ regex: "^(a+)+$" }, { cel: '[value].all(v, v.matches("^(a+)+" + "$"))' }]) {
    expect(await matches(text, fields)).toBe(false);
  }
});

test.each([
  `["ab"]${".map(a, a + a)".repeat(27)}[0].split("").size() > 0`,
  `[[1]]${".map(a, a + a)".repeat(30)}.size() > 0`,
  `[b"ab"]${".map(a, a + a)".repeat(32)}.size() > 0`,
  `["ab"]${".map(a, a + a)".repeat(13)}.all(a, a.split("").join(a).split("").size() > 0)`,
])("an expression that would exhaust the memory is stopped (%#)", async (cel) => {
  await expect(matches({ cel })).rejects.toMatchObject({ code: "FILTER_TOO_LARGE" });
});

test("messages that an expression fails on are counted, with the reason", async () => {
  const filter = await compileFilter({ cel: "value.totl > 1" });
  expect(filter.keep([await decode(ORDER), await decode({})])).toEqual([]);
  expect(filter.undecided).toEqual({ count: 2, reason: expect.stringContaining("totl") });
});

test.each([
  { contains: "needle" },
  { regex: "needle-\\d+" },
  { regex: "\\w+ needle\\d+x", ignoreCase: true },
  { cel: 'offset > 0 && value.city == "needle"' },
])("%j needs no decoding where the bytes cannot match, unless they are masked", async (text) => {
  const { literals } = await compileFilter(text);
  expect(
    passesSieve(compileSieve(literals, SOURCE, NO_SCHEMAS), { key: long(1), value: '{"city":"Oslo"}' }),
  ).toBe(false);
  expect(
    compileSieve(literals, { ...SOURCE, masks: [{ part: "key", fields: "" }] }, NO_SCHEMAS),
  ).toBeUndefined();
});

test("the sieve never drops a match", async () => {
  const words = ["42", "-", "4", "2a", "é", "É", "a", "A", '"', "/", "\n", "=", "k", "\u212a"];
  const word = fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength: 2 })
    .map((parts) => parts.join(""));
  const escaped = (text) =>
    text.replace(/./gs, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const content = fc.oneof(
    word,
    word.map((text) => JSON.stringify({ x: text })),
    word.map((text) => `{"x":"${escaped(text)}"}`),
    word.map((text) => Buffer.concat([Buffer.from([0xff]), Buffer.from(text)])),
    fc.constantFrom(long(42), long(-42), Buffer.from("2a3e4567e89b42d3a456426614174000", "hex"), null),
  );
  const filters = fc
    .tuple(word, fc.boolean())
    .chain(([text, ignoreCase]) =>
      fc.constantFrom(
        { contains: text, ignoreCase },
        { regex: `${text}.?`, ignoreCase },
        { regex: `(?i)${text}` },
        { regex: `.?${text}(aa)?`, ignoreCase },
        { regex: `${text}|a` },
        { cel: `value.x == ${JSON.stringify(text)}` },
        { cel: `key.contains(${JSON.stringify(text)})` },
      ),
    );
  const format = fc.oneof(fc.constant("auto"), fc.constantFrom(...FORMATS));
  const fields = fc.record({ key: content, value: content, headers: fc.record({ h: content }) });
  let sieved = 0;
  await fc.assert(
    fc.asyncProperty(filters, fields, format, format, async (text, record, keyFormat, valueFormat) => {
      const source = { ...SOURCE, keyFormat, valueFormat };
      const sieve = compileSieve((await compileFilter(text)).literals, source, NO_SCHEMAS);
      if (!sieve || passesSieve(sieve, record)) return;
      sieved++;
      expect(await matches(text, record, source)).toBe(false);
    }),
    { seed: 3, numRuns: 2000 },
  );
  expect(sieved).toBeGreaterThan(100);
});

const AVRO_FIELDS = {
  note: "string",
  amount: "double",
  state: { type: "enum", name: "State", symbols: ["OPEN"] },
  day: { type: "int", logicalType: "date" },
  tags: { type: "array", items: ["boolean", "long", "null"] },
  seal: "bytes",
};
const SCHEMAS = {
  AVRO: JSON.stringify({
    type: "record",
    name: "Order",
    fields: Object.entries(AVRO_FIELDS).map(([name, type]) => ({ name, type })),
  }),
  PROTOBUF: `syntax = "proto3"; import "google/protobuf/duration.proto"; enum State { OPEN = 0; }
    message Order { string note = 1; double amount = 2; State state = 3; google.protobuf.Duration day = 4;
    repeated bool tags = 5; bytes seal = 6; }`,
};

test.each([
  ["AVRO", { day: "2024-05-06", tags: [true, 12, null] }],
  ["PROTOBUF", { day: "1.500s", tags: [true, false] }],
])("the sieve rules %s out by its bytes, but never for a text that decoding shows", async (type, fields) => {
  const codec = await compile({ type, text: SCHEMAS[type], references: [] });
  const order = { note: "Zürich, gate: 7", amount: -1.5e300, state: "OPEN", seal: "q83v+/8=", ...fields };
  const payload = codec.encode(JSON.stringify(order));
  const passes = (text) =>
    passesSieve(
      compileSieve([{ text, ignoreCase: false }], SOURCE, { vocabularyOf: () => codec.vocabulary }),
      {
        value: framed(1, payload),
      },
    );

  const shown = codec.decode(payload);
  const pieces = [...shown].flatMap((_, start) =>
    [1, 2, 3, 5, 8, 13].map((n) => shown.slice(start, start + n)),
  );
  expect(pieces.filter((piece) => !passes(piece))).toEqual([]);
  expect(passes("gate: 8")).toBe(false);
});
