import { offsetMs, type Zone } from "@/components/preferences/zone";
import type { AmountUnit } from "@/components/ui/amount";

const TICK_SECONDS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400, 172_800,
  432_000,
];

/** The smallest of 1, 2, 5, 10, 20 … that is at least `least`. */
function decimalStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

function clockStep(leastSeconds: number): number {
  return TICK_SECONDS.find((step) => step >= leastSeconds) ?? decimalStep(leastSeconds / 86_400) * 86_400;
}

function valueStep(least: number, unit: AmountUnit): number {
  if (unit === "seconds") return least < 0.5 ? Math.max(0.001, decimalStep(least)) : clockStep(least);
  if (unit === "rate") return decimalStep(least);
  if (unit === "bytes" || unit === "byteRate") return 2 ** Math.max(0, Math.ceil(Math.log2(least)));
  return Math.max(1, decimalStep(least));
}

/** Ticks from zero to past the peak that are round in their own unit: 512 MiB and 5 min, not 500 M and 250 s. */
export function valueTicks(peak: number, unit: AmountUnit): number[] {
  const top = peak > 0 ? peak : 1;
  const step = valueStep(top / 4, unit);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
}

/** At most about `count` ticks, on round times of the zone's clock. */
export function timeTicks(from: number, to: number, count: number, zone: Zone) {
  const stepMs = clockStep((to - from) / count / 1000) * 1000;
  const zoneMs = -offsetMs(to, zone);
  const ticks: number[] = [];
  for (let time = Math.ceil((from - zoneMs) / stepMs) * stepMs + zoneMs; time <= to; time += stepMs) {
    ticks.push(time);
  }
  return { ticks, stepMs };
}
