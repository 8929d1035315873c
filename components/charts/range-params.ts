import { createLoader, createParser, type inferParserType, parseAsStringLiteral } from "nuqs/server";
import { read } from "@/components/data/read";
import { RANGES, type Range, type SeriesKind } from "@/lib/contract/series";

export const RANGE_NAMES = Object.keys(RANGES) as Range[];

const instant = createParser({
  parse: (text) => (/^\d{1,15}$/.test(text) ? Number(text) : null),
  serialize: String,
});

/** The time range of every chart on a page: one that ends now, or a zoom from one instant to another. */
export const rangeParams = {
  range: parseAsStringLiteral(RANGE_NAMES).withDefault("15m"),
  from: instant,
  to: instant,
};

export type RangeState = inferParserType<typeof rangeParams>;

export const loadRange = createLoader(rangeParams);

export interface SeriesSubject {
  cluster: string;
  kind: SeriesKind;
  name: string;
}

export function zoomOf({ from, to }: RangeState): { from: number; to: number } | undefined {
  return from !== null && to !== null && from < to ? { from, to } : undefined;
}

export function seriesQuery(subject: SeriesSubject, state: RangeState) {
  return { ...subject, ...(zoomOf(state) ?? { range: state.range }) };
}

export function seriesRead(subject: SeriesSubject, state: RangeState) {
  return read("history", "series", seriesQuery(subject, state));
}
