import { useLocale } from "next-intl";
import { useMemo } from "react";
import { useHydrated } from "./use-hydrated";

const STYLES = {
  second: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  minute: { hour: "2-digit", minute: "2-digit" },
  day: { month: "short", day: "numeric" },
  dayMinute: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" },
  daySecond: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit" },
  full: { dateStyle: "medium", timeStyle: "long" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeStyle = keyof typeof STYLES;

/** Formats in the browser's time zone, which the server does not know: use it only after hydration. */
export function useTimeFormat(style: TimeStyle): (time: number) => string {
  const locale = useLocale();
  return useMemo(
    () => new Intl.DateTimeFormat(locale, { ...STYLES[style], hourCycle: "h23" }).format,
    [locale, style],
  );
}

export function Time({ value, style = "daySecond" }: { value: number; style?: TimeStyle }) {
  const format = useTimeFormat(style);
  const formatFull = useTimeFormat("full");
  const hydrated = useHydrated();
  return (
    <time
      dateTime={new Date(value).toISOString()}
      title={hydrated ? formatFull(value) : undefined}
      className="whitespace-nowrap"
    >
      {hydrated ? format(value) : "…"}
    </time>
  );
}
