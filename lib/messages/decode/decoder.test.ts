import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMATS } from "@/lib/contract/messages-formats";
import { decode, long, SOURCE, stored } from "../testing/records";
import { Decoder } from "./decoder";
import { toMessage } from "./message";

const UUID = "123e4567-e89b-42d3-a456-426614174000";
const hex = (text) => Buffer.from(text.replaceAll("-", ""), "hex");

test.each([
  ["auto", "订单\n\u001b[1m\ufffd", "text", "订单\n\u001b[1m\ufffd"],
  ["auto", '{"id":9007199254740993}', "json", '{"id":9007199254740993}'],
  ["auto", "{not json", "text", "{not json"],
  ["auto", "abcdefgh", "text", "abcdefgh"],
  ["auto", long(42), "integer", "42"],
  ["auto", long(1_700_000_000_000), "integer", "1700000000000"],
  ["auto", long(-(2n ** 63n)), "integer", "-9223372036854775808"],
  ["auto", hex("fffffffe"), "integer", "-2"],
  ["auto", hex(UUID), "uuid", UUID],
  ["integer", "abcd", "integer", "1633837924"],
  ["uuid", UUID, "uuid", UUID],
  ["json", "42", "json", "42"],
  ["hex", "ab", "hex", "6162"],
  ["integer", "", "text", ""],
])("%s reads %j as %s", async (valueFormat, value, format, text) => {
  expect(toMessage(await decode({ value }, { valueFormat }))).toMatchObject({
    value: text,
    valueInfo: { format },
  });
});

test.each([
  ["auto", "ff00ff", "unknown"],
  ["auto", "000000000702", "no-registry"],
  ["text", "c328", "not-utf8"],
  ["json", "7b", "not-json"],
  ["integer", "010203", "not-integer"],
  ["uuid", "01", "not-uuid"],
  ["schema", "7b7d", "not-framed"],
])("%s gives %s as bytes, because of %s", async (valueFormat, bytes, code) => {
  const { value } = await decode({ value: hex(bytes) }, { valueFormat });
  expect(value).toMatchObject({ format: "bytes", text: bytes, problem: { code } });
});

test("a registry that is down is named, and its messages are not taken for integers", async () => {
  const settings = { bootstrapServers: "127.0.0.1:1", schemaRegistryUrl: "http://127.0.0.1:1" };
  const { key, value } = await decode({ key: long(42), value: hex("0000000007020406") }, { settings });
  expect(key.text).toBe("42");
  expect(value).toMatchObject({ format: "bytes", schemaId: 7, problem: { code: "registry-failed" } });
  const forSearch = new Decoder({ ...SOURCE, settings }, true).decode([
    stored({ value: hex("0000000007020406") }),
  ]);
  await expect(forSearch).rejects.toMatchObject({ code: "SERVICE_UNREACHABLE" });
});

test("a text is never cut inside a character", async () => {
  expect(toMessage(await decode({ value: "a😀b" }), 2)).toMatchObject({
    value: "a",
    valueInfo: { cut: true, sizeBytes: 6 },
  });
});

test("any bytes decode in any format, and text or bytes give them back", async () => {
  const bytes = fc.uint8Array({ maxLength: 20 });
  const topics = fc.constantFrom("orders", "__consumer_offsets");
  await fc.assert(
    fc.asyncProperty(
      bytes,
      fc.nat(9),
      fc.constantFrom(...FORMATS),
      topics,
      async (value, type, valueFormat, topic) => {
        const { format, text, sizeBytes } = (await decode({ key: [0, type], value }, { valueFormat, topic }))
          .value;
        const encoding = { text: "utf8", json: "utf8", hex: "hex", bytes: "hex" }[format];
        expect(sizeBytes).toBe(value.length);
        if (encoding) expect(Buffer.from(text, encoding)).toEqual(Buffer.from(value));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
