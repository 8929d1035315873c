import fc from "fast-check";
import { expect, test } from "vitest";
import { fromLine } from "./json-lines";
import { LineWriter } from "./line-writer";
import { LineProblem, linesOf } from "./lines";

function toLine(message, notes) {
  const writer = new LineWriter();
  writer.add(message, notes);
  return writer.take().toString();
}

const bytes = fc.option(
  fc.oneof(
    fc.uint8Array({ maxLength: 20 }).map((values) => Buffer.from(values)),
    fc.string({ unit: "binary" }).map((text) => Buffer.from(text)),
    fc
      .constantFrom("\uFEFFa", " a\r\n", "\u2028", '{"id": 9007199254740993}')
      .map((text) => Buffer.from(text)),
  ),
);
const record = fc.record({
  partition: fc.nat(100),
  timestamp: fc.integer({ min: -1, max: 2 ** 45 }),
  key: bytes,
  value: bytes,
  headers: fc.array(fc.record({ key: fc.string({ unit: "binary" }), value: bytes }), { maxLength: 3 }),
});

const readAll = (file) => [...linesOf(Buffer.from(file))].map(([line]) => fromLine(line)).filter(Boolean);
const read = (line) => fromLine(Buffer.from(line));

test("any bytes come back as they went, however another tool saves the file", () => {
  const saving = fc.record({
    start: fc.constantFrom("", "\uFEFF", "\n \n"),
    ending: fc.constantFrom("\n", "\r\n", "\r", "\n\n", " \r\n\t\r\n"),
    last: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(record), saving, (records, { start, ending, last }) => {
      const lines = records.map((it) => toLine({ ...it, offset: 7 }).slice(0, -1));
      expect(readAll(start + lines.join(ending) + (last ? ending : ""))).toEqual(records);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a line is the JSON that JSON.stringify writes, for any number and a text of any length", () => {
  const whole = fc.oneof(fc.maxSafeNat(), fc.constantFrom(-1, 0, 9, 10, 10 ** 15 - 1, 10 ** 15, 2 ** 63));
  const text = fc.tuple(fc.string({ unit: "binary-ascii" }), fc.constantFrom(1, 1, 1, 5000));
  fc.assert(
    fc.property(whole, text, (timestamp, [part, count]) => {
      const value = part.replaceAll("\0", "é").repeat(count);
      const fields = { partition: 0, offset: "7", timestamp, key: null, value, headers: [] };
      expect(toLine({ ...fields, offset: 7, value: Buffer.from(value) })).toBe(`${JSON.stringify(fields)}\n`);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("lines are numbered as an editor shows them", () => {
  const lines = [...linesOf(Buffer.from("a\r\n\r\nb\rc\n\nd"))].map(([line, number]) => `${number}${line}`);
  expect(lines).toEqual(["1a", "2", "3b", "4c", "5", "6d"]);
});

test("a key or value that is JSON itself is sent as it is written", () => {
  const value = '{"2": 9007199254740993, "1": [1.10, "a\\"}", {"value": 1}]}';
  const parsed = read(`{"key":42, "value" : ${value} ,"headers":[]}`);
  expect([String(parsed.key), String(parsed.value)]).toEqual(["42", value]);
  fc.assert(
    fc.property(fc.json(), fc.json(), (key, json) => {
      fc.pre(!/^("|null)/.test(json));
      expect(String(read(`{"offset":${key},"value":${json},"partition":1}`).value)).toBe(json);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("numbers may be text, and a time with its zone may be spelt in several ways", () => {
  for (const timestamp of ["1767259800000", "2026-01-01 09:30:00Z", "2026-01-01T15:00:00+0530"]) {
    const line = JSON.stringify({ partition: "2", timestamp, value: "a" });
    expect(read(line)).toMatchObject({ partition: 2, timestamp: Date.UTC(2026, 0, 1, 9, 30) });
  }
});

test("bytes with a preview are sent as the bytes", () => {
  const value = Buffer.from([0, 0, 0, 0, 1, 2]);
  const line = toLine(
    { partition: 0, offset: 0, timestamp: 0, key: null, value, headers: [] },
    { value: '{"a":1}' },
  );
  expect(JSON.parse(line)).toMatchObject({ valueBase64: "AAAAAAEC", valuePreview: '{"a":1}' });
  expect(read(line).value).toEqual(value);
});

test.each([
  ['{"key":"a"}', 'no "value"'],
  ['{"id":1,"value":5}', 'Unrecognized key: "id"'],
  ['{"Value":"a"}', 'Unrecognized key: "Value"'],
  ['{"value":"a","masked":true}', "was masked"],
  ['{"value":"a","valueBase64":"YQ=="}', "both"],
  ['{"valueBase64":"not base64!"}', "valueBase64: is not Base64"],
  ['{"value":"\\ud800"}', "surrogate"],
  ['{"value":"a","timestamp":"01/02/2024"}', "with its zone"],
  ['{"value":"a","timestamp":"2024-01-02 09:30:00"}', "with its zone"],
  ['{"value":"a","timestamp":"1969-01-02T09:30:00Z"}', "1970"],
  ['{"value":"a","headers":{"a":"b"}}', "headers"],
  ['{"value":"a"', "not one whole JSON object"],
  ["partition,offset,key,value", "not a JSON object"],
  [Buffer.from('\uFEFF{"value":"a"}', "utf16le"), "not UTF-8"],
])("%s is refused with its cause", (line, cause) => {
  expect(() => read(line)).toThrow(LineProblem);
  expect(() => read(line)).toThrow(cause);
});
