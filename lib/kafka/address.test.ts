import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAddress, parseAddresses } from "./address";

test("what is printed is read back", () => {
  const address = fc.record({
    host: fc.oneof(fc.domain(), fc.ipV4(), fc.ipV6()),
    port: fc.integer({ min: 1, max: 65_535 }),
  });
  fc.assert(
    fc.property(fc.array(address, { minLength: 1 }), (addresses) => {
      expect(parseAddresses(addresses.map(formatAddress).join(", "))).toEqual(addresses);
    }),
    { seed: 1 },
  );
});

test("a listener name is passed over", () => {
  expect(parseAddresses("PLAINTEXT://kafka:9092")).toEqual([{ host: "kafka", port: 9092 }]);
});

test.each(["", "kafka", "kafka:", "kafka:0", "kafka:65536", "::1:9092", "a:1,"])("%j is refused", (text) => {
  expect(() => parseAddresses(text)).toThrow("write HOST:PORT");
});
