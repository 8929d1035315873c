import { useTranslations } from "next-intl";
import { useState } from "react";
import { formatInput, parseInput } from "@/lib/contract/format-input";
import { useFormats } from "./use-formats";

type Limits = [least: number, most: number];

/** A field's value is undefined while it is empty or wrong; only a wrong one has an error. */
function useField(
  initial: string,
  parse: (text: string) => number | undefined,
  [least, most]: Limits,
  problem: string,
) {
  const [text, setText] = useState(initial);
  const parsed = parse(text);
  const value = parsed !== undefined && parsed >= least && parsed <= most ? parsed : undefined;
  const error = value === undefined && text.trim() !== "" ? problem : undefined;
  return { value, field: { value: text, onChange: setText, error } };
}

function parseCount(text: string): number | undefined {
  const parsed = parseInput(text, "count");
  return "value" in parsed ? Number(parsed.value) : undefined;
}

/** A bare "5" could be seconds or minutes, so only zero may go without a unit. */
function parseSeconds(text: string): number | undefined {
  const parsed = parseInput(text, "duration");
  if (!("value" in parsed) || (parsed.value !== 0n && !/\p{L}/u.test(text))) return undefined;
  return Number(parsed.value) / 1000;
}

export function useCountField(limits: Limits, initial?: number | null) {
  const problem = useTranslations("common")("badCount", { least: limits[0], most: limits[1] });
  return useField(String(initial ?? ""), parseCount, limits, problem);
}

export function useSecondsField(limits: Limits, initial?: number | null) {
  const formats = useFormats();
  const problem = useTranslations("common")("badDuration", {
    least: formats.seconds(limits[0]),
    most: formats.seconds(limits[1]),
  });
  const text = typeof initial === "number" ? formatInput(BigInt(Math.round(initial * 1000)), "duration") : "";
  return useField(text, parseSeconds, limits, problem);
}
