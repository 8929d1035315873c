import { useLocale } from "next-intl";
import { usePreferences } from "@/components/preferences/provider";
import { useHydrated } from "./use-hydrated";

const STYLES = {
  second: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  minute: { hour: "2-digit", minute: "2-digit" },
  day: { month: "short", day: "numeric" },
  dayMinute: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" },
  daySecond: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit" },
  millisecond: {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
  },
  full: { dateStyle: "medium", timeStyle: "long" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeStyle = keyof typeof STYLES;

/** A formatter is slow to make, and a table may show a hundred times. */
const formatters = new Map<string, Intl.DateTimeFormat>();

/** Formats in the chosen zone. The server does not know the browser's own, so call it only after hydration. */
export function useTimeFormat(style: TimeStyle): (time: number) => string {
  const locale = useLocale();
  const timeZone = usePreferences().zone === "utc" ? "UTC" : undefined;
  return (time) => {
    const key = `${locale} ${timeZone} ${style}`;
    const formatter =
      formatters.get(key) ??
      new Intl.DateTimeFormat(locale, { ...STYLES[style], timeZone, hourCycle: "h23" });
    formatters.set(key, formatter);
    return formatter.format(time);
  };
}

export function Time({ value, style = "daySecond" }: { value: number; style?: TimeStyle }) {
  const format = useTimeFormat(style);
  const formatFull = useTimeFormat("full");
  const suffix = usePreferences().zone === "utc" && style !== "day" ? " UTC" : "";
  const hydrated = useHydrated();
  return (
    <time
      dateTime={new Date(value).toISOString()}
      title={hydrated ? formatFull(value) : undefined}
      className="whitespace-nowrap"
    >
      {hydrated ? format(value) + suffix : "…"}
    </time>
  );
}
