import { deflateRawSync, inflateRawSync } from "node:zlib";
import { SERIES_KINDS, type SeriesKind } from "@/lib/contract/series";
import { packFloats, unpackFloats } from "./packing";
import { type Column, maskOf, type Points, signalsIn, signalsOfMask, unknowns } from "./points";
import type { HistorySample, Signal } from "./sample";

/** Each name's row, by kind. Frames share one layout for as long as the names stay the same. */
export type Layout = Record<SeriesKind, Map<string, number>>;

/** One sample of a whole cluster, in memory. */
export interface Frame {
  time: number;
  layout: Layout;
  tables: Record<SeriesKind, Map<Signal, Float32Array>>;
}

export interface Subject {
  kind: SeriesKind;
  name: string;
}

function byKind<Value>(make: (kind: SeriesKind) => Value) {
  return Object.fromEntries(SERIES_KINDS.map((kind) => [kind, make(kind)])) as Record<SeriesKind, Value>;
}

const rowsOf = (names: readonly string[]) => new Map(names.map((name, row) => [name, row]));

export function toFrame({ time, tables }: HistorySample, previous?: Layout): Frame {
  const unchanged = SERIES_KINDS.every((kind) => {
    const { names } = tables[kind];
    return (
      previous?.[kind].size === names.length && names.every((name, row) => previous[kind].get(name) === row)
    );
  });
  return {
    time,
    layout: previous && unchanged ? previous : byKind((kind) => rowsOf(tables[kind].names)),
    tables: byKind((kind) => {
      const entries = Object.entries(tables[kind].metrics);
      return new Map(entries.map(([signal, values]) => [signal as Signal, new Float32Array(values)]));
    }),
  };
}

export function bytesOf({ layout, tables }: Frame): number {
  return SERIES_KINDS.reduce((total, kind) => total + layout[kind].size * tables[kind].size * 4, 0);
}

export function encodeLayout(layout: Layout) {
  return deflateRawSync(JSON.stringify(byKind((kind) => [...layout[kind].keys()])), { level: 1 });
}

export function decodeLayout(bytes: Uint8Array): Layout {
  const names: Record<SeriesKind, string[]> = JSON.parse(inflateRawSync(bytes).toString());
  return byKind((kind) => rowsOf(names[kind]));
}

/** For each kind, the signals' mask and then their columns. */
export function encodeTables({ tables }: Frame) {
  return packFloats(
    SERIES_KINDS.flatMap((kind) => {
      const table = tables[kind];
      return [[maskOf(table)], ...signalsIn(table).map((signal) => table.get(signal) as Float32Array)];
    }),
  );
}

export function decodeTables(bytes: Uint8Array, layout: Layout): Frame["tables"] {
  const take = unpackFloats(bytes);
  return byKind(
    (kind) => new Map(signalsOfMask(take(1)[0]).map((signal) => [signal, take(layout[kind].size)])),
  );
}

/** Everything that appears in any of the frames. */
export function subjectsOf(frames: Frame[]): Subject[] {
  const layouts = [...new Set(frames.map(({ layout }) => layout))];
  return SERIES_KINDS.flatMap((kind) => {
    const names = new Set<string>();
    for (const layout of layouts) for (const name of layout[kind].keys()) names.add(name);
    return [...names].map((name) => ({ kind, name }));
  });
}

/** One subject's series through the frames. */
export function pointsOf(frames: Frame[], { kind, name }: Subject): Points {
  const columns = new Map<Signal, Column>();
  frames.forEach(({ layout, tables }, index) => {
    const row = layout[kind].get(name);
    if (row === undefined) return;
    for (const [signal, values] of tables[kind]) {
      const value = values[row] as number;
      if (Number.isNaN(value)) continue;
      let column = columns.get(signal);
      if (!column) {
        const samples = unknowns(frames.length);
        column = { mean: samples, peak: samples };
        columns.set(signal, column);
      }
      column.mean[index] = value;
    }
  });
  return { times: frames.map(({ time }) => time), columns };
}
