import { useTranslations } from "next-intl";
import { useFormats } from "@/components/ui/use-formats";
import { formatBytes, formatExact } from "@/lib/contract/format";
import { configQuantity, formatConfig, isUnlimited, type ParsedConfig } from "@/lib/contract/format-config";

/** The other reading of a value: "604,800,000 ms" for "7 d", "about 1 MiB" for "1048588 B". */
export function useConfigGloss(): (name: string, value: string) => string | undefined {
  const t = useTranslations("configs");
  const formats = useFormats();
  return (name, value) => {
    const quantity = configQuantity(name);
    if (isUnlimited(name, value)) return t("unlimited");
    if (!quantity || quantity === "count" || !/^[1-9]\d*$/.test(value)) return undefined;
    const isRound = !formatConfig(name, value).startsWith(value);
    if (isRound) return t(`exact.${quantity}`, { value: formatExact(value) });
    const short = quantity === "bytes" ? formatBytes(value) : formats.duration(value);
    return short.startsWith(`${value} `) ? undefined : t("about", { value: short });
  };
}

export function useConfigProblem(): (name: string, parsed: ParsedConfig) => string | undefined {
  const t = useTranslations("configs");
  return (name, parsed) => {
    if ("problem" in parsed)
      return t(`problems.${parsed.problem}`, { quantity: configQuantity(name) ?? "count" });
    if (!("refused" in parsed)) return undefined;
    const { code, bound } = parsed.refused;
    return t("refused", { reason: t(`faults.${code}`, { bound }) });
  };
}

export function ConfigValue({ name, value }: { name: string; value: string | null }) {
  const t = useTranslations("configs");
  const glossOf = useConfigGloss();
  if (!value) return <span className="text-faint">{t(value === null ? "unset" : "empty")}</span>;
  return (
    <span className="wrap-anywhere whitespace-normal">
      <span className="font-mono text-xs">{formatConfig(name, value)}</span>{" "}
      <span className="ml-1 whitespace-nowrap text-faint text-xs">{glossOf(name, value)}</span>
    </span>
  );
}
