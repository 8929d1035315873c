/** Time, end offset, and by how many milliseconds a line from the point before may be wrong. */
const STRIDE = 3;
const MAX_POINTS = 96;
const THINNED_POINTS = 72;
/** Thinning starts by allowing an error of this share of a point's age, and doubles it as needed. */
const FINEST_TOLERANCE = 0.001;

export interface Arrival {
  /** The best guess, and the bounds that hold for certain. */
  at: number;
  earliest: number;
  latest: number;
}

/** How one partition's end offset has grown, which tells when each record arrived. Old points are thinned. */
export class Timeline {
  constructor(private points: number[] = []) {}

  /** After a gap, records may have come at any time in it. */
  append(at: number, logEnd: number, afterGap: boolean): void {
    const { points } = this;
    const last = points.length - STRIDE;
    if (last < 0 || logEnd < (points[last + 1] as number)) {
      this.points = [at, logEnd, 0];
    } else if (last > 0 && logEnd === points[last + 1 - STRIDE]) {
      points[last] = at;
    } else {
      points.push(
        at,
        logEnd,
        afterGap && logEnd > (points[last + 1] as number) ? at - (points[last] as number) : 0,
      );
    }
    if (this.points.length <= MAX_POINTS * STRIDE) return;
    for (let tolerance = FINEST_TOLERANCE; this.points.length > THINNED_POINTS * STRIDE; tolerance *= 2) {
      this.points = this.thinned(tolerance);
    }
  }

  /** Of the record at `offset`, which must lie below the last end offset. */
  arrival(offset: number): Arrival {
    const { points } = this;
    let after = points.length - STRIDE;
    while (after > 0 && (points[after + 1 - STRIDE] as number) > offset) after -= STRIDE;
    const end = points[after] as number;
    if (after === 0) return { at: end, earliest: Number.NEGATIVE_INFINITY, latest: end };

    const start = points[after - STRIDE] as number;
    const error = points[after + 2] as number;
    const at = interpolate(points, after - STRIDE, points, after, offset + 0.5);
    return { at, earliest: Math.max(start, at - error), latest: Math.min(end, at + error) };
  }

  /** Records a second over about the last `windowMs`; NaN with one point. */
  rate(windowMs: number): number {
    const { points } = this;
    const last = points.length - STRIDE;
    const now = points[last] as number;
    let first = last;
    while (first > 0 && (points[first] as number) > now - windowMs) first -= STRIDE;
    const growth = (points[last + 1] as number) - (points[first + 1] as number);
    return (growth * 1000) / (now - (points[first] as number));
  }

  /** The points without those whose loss shifts no arrival by more than `tolerance` times its age. */
  thinned(tolerance: number): number[] {
    const { points } = this;
    const last = points.length - STRIDE;
    if (last <= STRIDE) return [...points];
    const now = points[last] as number;
    const kept = points.slice(0, STRIDE);
    let error = points[STRIDE + 2] as number;
    for (let point = STRIDE; point < last; point += STRIDE) {
      const [before, next] = [kept.length - STRIDE, point + STRIDE];
      const [at, offset] = [points[point] as number, points[point + 1] as number];
      const isIdle = kept[before + 1] === points[next + 1];
      const shift = isIdle ? 0 : Math.abs(interpolate(kept, before, points, next, offset) - at);
      const merged = Math.max(error + shift, (points[next + 2] as number) + shift);
      if (merged <= tolerance * (now - (points[next] as number))) {
        error = merged;
      } else {
        kept.push(at, offset, error);
        error = points[next + 2] as number;
      }
    }
    kept.push(now, points[last + 1] as number, error);
    return kept;
  }
}

/** The same points on another clock. */
export const shifted = (points: readonly number[], ms: number) =>
  points.map((value, index) => (index % STRIDE === 0 ? value + ms : value));

/** When the line between two points passes `offset`. */
function interpolate(from: number[], first: number, to: number[], second: number, offset: number): number {
  const start = from[first] as number;
  const startOffset = from[first + 1] as number;
  const share = (offset - startOffset) / ((to[second + 1] as number) - startOffset);
  return start + share * ((to[second] as number) - start);
}
