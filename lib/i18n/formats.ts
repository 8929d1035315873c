import {
  createFormats,
  DURATION_UNITS,
  ENGLISH_FORMATS,
  type Formats,
  powersOf,
} from "@/lib/contract/format";
import type { Locale } from "./locales";

const CHINESE_DURATIONS = { ms: "毫秒", s: "秒", min: "分钟", h: "小时", d: "天" };

export const FORMATS: Record<Locale, Formats> = {
  en: ENGLISH_FORMATS,
  "zh-CN": createFormats({
    counts: powersOf(10_000, ["", "万", "亿", "万亿"]),
    durations: DURATION_UNITS.map(({ symbol, size }) => ({ symbol: CHINESE_DURATIONS[symbol], size })),
    second: CHINESE_DURATIONS.s,
  }),
};
