import { useTranslations } from "next-intl";
import { formatExact, type Numeric } from "@/lib/contract/format";
import { useFormats } from "./use-formats";

export type AmountUnit = "count" | "offset" | "rate" | "bytes" | "byteRate" | "seconds";

const SIGNS = { estimate: "≈", upperBound: "≤", lowerBound: "≥" };

interface AmountProps {
  value: Numeric | null | undefined;
  unit?: AmountUnit;
  /** Marks a figure that is not exact. */
  qualifier?: keyof typeof SIGNS | false;
}

/** A figure in its short form, with the exact value on hover. An unknown one is a dash, never a zero. */
export function Amount({ value, unit = "count", qualifier }: AmountProps) {
  const t = useTranslations("common");
  const formats = useFormats();
  if (value === null || value === undefined) {
    return (
      <span title={t("unknown")} className="text-faint">
        –
      </span>
    );
  }
  const exact = t(`exact.${unit}`, { value: formatExact(value) });
  return (
    <span title={qualifier ? t(qualifier, { exact }) : exact} className="whitespace-nowrap">
      {qualifier && <span className="font-normal text-faint">{SIGNS[qualifier]} </span>}
      {formats[unit](value)}
    </span>
  );
}
