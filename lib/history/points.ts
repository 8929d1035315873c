import { packFloats, unpackFloats } from "./packing";
import { SIGNALS, type Signal } from "./sample";
import { floorTo, type Tier } from "./tiers";

export interface Column {
  mean: Float32Array;
  peak: Float32Array;
}

/** The series of one subject at shared, rising times. NaN is unknown, and a series of only that is left out. */
export interface Points {
  times: number[];
  columns: Map<Signal, Column>;
}

export const unknowns = (length: number) => new Float32Array(length).fill(Number.NaN);

/** The signals that a table or a block has, in their stored order, and the same as bits. */
export const signalsIn = (columns: Map<Signal, unknown>) => SIGNALS.filter((signal) => columns.has(signal));
export const maskOf = (columns: Map<Signal, unknown>) =>
  SIGNALS.reduce((mask, signal, bit) => (columns.has(signal) ? mask | (1 << bit) : mask), 0);
export const signalsOfMask = (mask = 0) => SIGNALS.filter((_, bit) => mask & (1 << bit));

/** The count, the signals' mask, each time as the distance from the one before, then each signal's means and peaks. */
export function encodeBlock(points: Points, tier: Tier, start: number) {
  const { times } = points;
  const columns = new Map([...points.columns].filter(([signal]) => tier.signals.includes(signal)));
  const series = signalsIn(columns).flatMap((signal) => {
    const { mean, peak } = columns.get(signal) as Column;
    return tier.stepMs ? [mean, peak] : [mean];
  });
  const distances = times.map((time, index) => time - (times[index - 1] ?? start));
  return packFloats([[times.length, maskOf(columns)], distances, ...series]);
}

export function decodeBlock(bytes: Uint8Array, tier: Tier, start: number): Points {
  const take = unpackFloats(bytes);
  const [count = 0, mask] = take(2);
  const times: number[] = [];
  for (const distance of take(count)) times.push((times.at(-1) ?? start) + distance);
  const columns = new Map<Signal, Column>();
  for (const signal of signalsOfMask(mask)) {
    const mean = take(count);
    columns.set(signal, { mean, peak: tier.stepMs ? take(count) : mean });
  }
  return { times, columns };
}

/** Joins consecutive stretches. */
export function concatenate(parts: Points[]): Points {
  const times = ([] as number[]).concat(...parts.map((part) => part.times));
  const columns = new Map<Signal, Column>();
  let offset = 0;
  for (const part of parts) {
    for (const [signal, { mean, peak }] of part.columns) {
      const column = columns.get(signal) ?? { mean: unknowns(times.length), peak: unknowns(times.length) };
      column.mean.set(mean, offset);
      column.peak.set(peak, offset);
      columns.set(signal, column);
    }
    offset += part.times.length;
  }
  return { times, columns };
}

/** The points from `from` up to, but not including, `to`. */
export function slice({ times, columns }: Points, from: number, to: number): Points {
  const first = times.findLastIndex((time) => time < from) + 1;
  const end = times.findLastIndex((time) => time < to) + 1;
  const cut = ({ mean, peak }: Column) => ({
    mean: mean.subarray(first, end),
    peak: peak.subarray(first, end),
  });
  return {
    times: times.slice(first, end),
    columns: new Map([...columns].map(([signal, column]) => [signal, cut(column)])),
  };
}

/** One point for each step that has any: the mean of the known means, and the highest peak. */
export function rollUp(points: Points, stepMs: number): Points {
  const times: number[] = [];
  const ends: number[] = [];
  points.times.forEach((time, index) => {
    if (times.at(-1) !== floorTo(time, stepMs)) times.push(floorTo(time, stepMs));
    ends[times.length - 1] = index + 1;
  });

  const columns = new Map<Signal, Column>();
  for (const [signal, source] of points.columns) {
    const column = { mean: unknowns(times.length), peak: unknowns(times.length) };
    for (let step = 0, index = 0; step < ends.length; step++) {
      let sum = 0;
      let known = 0;
      let peak = Number.NEGATIVE_INFINITY;
      for (; index < (ends[step] as number); index++) {
        const mean = source.mean[index] as number;
        if (Number.isNaN(mean)) continue;
        sum += mean;
        known++;
        peak = Math.max(peak, source.peak[index] as number);
      }
      if (known === 0) continue;
      column.mean[step] = sum / known;
      column.peak[step] = peak;
    }
    columns.set(signal, column);
  }
  return { times, columns };
}
