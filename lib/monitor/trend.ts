export type Direction = "measuring" | "keeping-up" | "falling-behind" | "catching-up";

const MAX_POINTS = 13;
/** So many steps in one direction make a trend. */
const SHORT_STEPS = 3;
const LONG_STEPS = 8;
/** A change of lag below this share of the records produced meanwhile is no change. */
const FLAT_SHARE = 0.02;
const NOISE_MARGIN = 1.5;

interface Point {
  at: number;
  lag: number;
  logEnd: number;
}

/** Where one partition's lag is heading. It is fed at commits only, so the sawtooth of rare ones does not count. */
export class Trend {
  direction: Direction = "measuring";
  /** How fast the lag grows or shrinks. */
  perSecond = 0;
  private points: Point[];

  constructor(start: Point) {
    this.points = [start];
  }

  /** `behind` is false when the commit has passed all that the sample before saw. */
  add(point: Point, behind: boolean, intervalMs: number): void {
    this.points.push(point);
    // While all is well, only the start of a trend needs remembering.
    while (this.points.length > (behind ? MAX_POINTS : SHORT_STEPS)) this.points.shift();
    if (behind) this.judge(intervalMs);
    else this.direction = "keeping-up";
  }

  private judge(intervalMs: number) {
    const steps = this.points.length - 1;
    const sign = this.signOfStep(0);
    let run = 1;
    while (run < steps && this.signOfStep(run) === sign) run++;

    // Commits and samples drift past each other, which moves the lag by up to one interval's records.
    const recent = this.change(run);
    const drift = (recent.produced * intervalMs) / recent.ms;
    const noise = Math.min(drift, NOISE_MARGIN * this.largestStep(-sign));
    const distance = Math.abs(recent.lag);
    const isLongEnough = sign > 0 ? run >= SHORT_STEPS : run >= SHORT_STEPS - 1 || distance > drift;
    if (sign !== 0 && isLongEnough && distance > noise) return this.follow(recent);

    const whole = this.change(steps);
    const isFlat = sign === 0 && run >= SHORT_STEPS - 1;
    const wholeNoise = Math.max((whole.produced * intervalMs) / whole.ms, FLAT_SHARE * whole.produced);
    if (steps >= LONG_STEPS && !isFlat && Math.abs(whole.lag) > wholeNoise) {
      if (whole.lag * this.change(SHORT_STEPS).lag > 0) return this.follow(whole);
    }
    if (steps >= SHORT_STEPS || this.direction !== "measuring") this.direction = "keeping-up";
  }

  private follow({ lag, ms }: { lag: number; ms: number }): void {
    this.direction = lag > 0 ? "falling-behind" : "catching-up";
    this.perSecond = (Math.abs(lag) * 1000) / ms;
  }

  /** Over `steps` steps that end `back` steps ago. */
  private change(steps: number, back = 0) {
    const to = this.points.at(-1 - back) as Point;
    const from = this.points.at(-1 - back - steps) as Point;
    return { lag: to.lag - from.lag, produced: to.logEnd - from.logEnd, ms: to.at - from.at };
  }

  private signOfStep(back: number): number {
    const { lag, produced } = this.change(1, back);
    return Math.abs(lag) <= FLAT_SHARE * produced ? 0 : Math.sign(lag);
  }

  private largestStep(sign: number): number {
    let largest = 0;
    for (let back = 0; back < this.points.length - 1; back++) {
      largest = Math.max(largest, sign * this.change(1, back).lag);
    }
    return largest;
  }
}
