import { expect, test } from "vitest";
import { ENCODERS, EncodingError } from "./encode";

test.each([
  ["int32", " -2 ", "fffffffe"],
  ["int64", "42", "000000000000002a"],
  ["int64", "9007199254740993", "0020000000000001"],
  ["uuid", "123E4567-e89b-12d3-a456-426614174000", "123e4567e89b12d3a456426614174000"],
  ["hex", "0A ff\n00", "0aff00"],
  ["base64", "AP8=", "00ff"],
  ["json", " 1.10", "20312e3130"],
])("%s %j is %s", (format, text, hex) => {
  expect(ENCODERS[format](text).toString("hex")).toBe(hex);
});

test.each([
  ["int32", "2147483648"],
  ["int64", "1.5"],
  ["int64", ""],
  ["uuid", "123e4567"],
  ["hex", "0ag1"],
  ["hex", "abc"],
  ["base64", "a!b"],
  ["json", "{a:1}"],
])("%s %j is refused, never cut short", (format, text) => {
  expect(() => ENCODERS[format](text)).toThrow(EncodingError);
});
