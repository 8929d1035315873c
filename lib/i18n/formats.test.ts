import { expect, test } from "vitest";
import { FORMATS } from "./formats";

test.each([
  ["count", 9999, "9,999"],
  ["count", 12_345, "1.2 万"],
  ["count", 99_999_999, "1 亿"],
  ["rate", 2_500_000, "250 万/秒"],
  ["byteRate", 2048, "2 KiB/秒"],
  ["duration", 0, "0 秒"],
  ["duration", 250, "250 毫秒"],
  ["seconds", 240, "4 分钟"],
  ["seconds", 36 * 3600, "1.5 天"],
])("a Chinese %s of %d reads %s", (unit, value, text) => {
  expect(FORMATS["zh-CN"][unit](value)).toBe(text);
});
