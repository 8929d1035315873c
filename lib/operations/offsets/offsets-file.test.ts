import fc from "fast-check";
import { expect, test } from "vitest";
import { readOffsetsFile } from "./offsets-file";

function read(text, group = "billing") {
  const offsets = readOffsetsFile(text, group);
  return offsets.places().map((place) => `${place.topic} ${place.partition} ${offsets.get(place)}`);
}

test("any way of saving the rows gives those rows", () => {
  const row = fc.record({
    topic: fc.stringMatching(/^[\w.-]{1,8}$/),
    partition: fc.nat(2_000),
    offset: fc.oneof(fc.bigInt(0n, 2n ** 63n - 1n), fc.bigInt(0n, 99_999n)),
  });
  const rows = fc.uniqueArray(row, {
    minLength: 1,
    selector: ({ topic, partition }) => `${topic} ${partition}`,
  });
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quote: fc.constantFrom("", '"'),
    bom: fc.constantFrom("", "\ufeff"),
    hasGroup: fc.boolean(),
    hasHeader: fc.boolean(),
    hasTitle: fc.boolean(),
  });
  const property = fc.property(
    rows,
    style,
    (all, { delimiter, newline, quote, bom, hasGroup, hasHeader, hasTitle }) => {
      const lines = [
        ...(hasHeader ? [["GROUP", "Topic", "partition", "New offset"]] : []),
        ...all.map(({ topic, partition, offset }) => ["billing", topic, partition, offset]),
        ["", "", "", ""],
      ].map((cells) =>
        cells
          .slice(hasGroup ? 0 : 1)
          .map((cell) => quote + cell + quote)
          .join(delimiter),
      );
      const text = bom + [...(hasTitle ? ["Offsets of billing", ""] : []), ...lines].join(newline);
      expect(read(text).sort()).toEqual(
        all.map(({ topic, partition, offset }) => `${topic} ${partition} ${offset}`).sort(),
      );
    },
  );
  fc.assert(property, { seed: 8, numRuns: 150 });
});

test.each([
  ['orders,0,"1,234,567"', "1234567"],
  ["orders;0;1.234.567,00", "1234567"],
  ["orders;0;1 234", "1234"],
  ["orders,0,1500.0", "1500"],
  ["shipping,orders,0,7\nbilling,orders,0,9", "9"],
  ["Billing,orders,0,7\nbilling,orders,0,9", "9"],
  ["offset,note,topic,partition\n9,ours,orders,0", "9"],
])("%j holds the offset %s", (text, offset) => {
  expect(read(text)).toEqual([`orders 0 ${offset}`]);
});

test.each([
  ["orders,0,5\norders,1,1.23457E+11", /Line 2 .* rounded/],
  ["orders;0;12.000", /two readings/],
  ["orders,0,-1", /not a whole number/],
  ["orders,0,5\norders,0,6", /Line 2 .* another offset/],
  ["orders,0,5\norders,1", /Line 2/],
  ["orders,0,five\norders,1,6", /Line 1 .* "five"/],
  ["Billing,orders,0,7\nbilling,orders,1,9", /Line 1 .* "Billing"/],
  ["orders,0,1,234", /another group/],
  ["shipping,orders,0,7", /another group/],
  ["o\0r\0d\0", /not UTF-8/],
  ["", /no line holds/],
])("%j is refused with its cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
