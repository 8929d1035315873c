import fc from "fast-check";
import { expect, test } from "vitest";
import { Decoder } from "../decode/decoder";
import { SOURCE, stored } from "../testing/records";
import { toPage } from "./rows";

function unpack({ bytes, lengths }) {
  let end = 0;
  return [...lengths].map((length) => {
    end += Math.max(0, length);
    return length < 0 ? null : bytes.subarray(end - length, end);
  });
}

test("a query sees the text that the decoder gives, also where it skips decoding", async () => {
  const halvesOfOneCharacter = [[0xc3], [0xa9]];
  const part = fc.oneof(
    fc.constantFrom(null, "", "订单", '{"city":"Oslo","cents":1}', [0, 0, 0, 42], ...halvesOfOneCharacter),
    fc.string(),
  );
  const records = fc.array(fc.record({ key: part, value: part }).map(stored), { maxLength: 3 });
  const format = fc.constantFrom("auto", "text", "hex");
  const masks = fc.constantFrom([], [{ part: "value", fields: "city" }]);
  await fc.assert(
    fc.asyncProperty(
      records,
      fc.record({ keyFormat: format, valueFormat: format, masks }),
      async (all, options) => {
        const source = { ...SOURCE, ...options };
        const read = (some) => new Decoder(source).decode(some);
        const { page } = await toPage({ source, read }, all, ["key", "value"]);
        const decoded = await read(all);
        expect(page.columns.map(unpack)).toEqual(
          ["key", "value"].map((name) => decoded.map((it) => it[name] && Buffer.from(it[name].text))),
        );
      },
    ),
    { seed: 1, numRuns: 400, examples: [[halvesOfOneCharacter.map((key) => stored({ key })), SOURCE]] },
  );
});
