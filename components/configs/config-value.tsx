import { useTranslations } from "next-intl";
import { formatExact } from "@/lib/contract/format";
import { configQuantity, formatConfig, isUnlimited, type ParsedConfig } from "@/lib/contract/format-config";

/** The other reading of a value: "604,800,000 ms" beside "7 d", or "no limit" beside "-1". */
export function useConfigGloss(): (name: string, value: string) => string | undefined {
  const t = useTranslations("configs");
  return (name, value) => {
    const quantity = configQuantity(name);
    if (isUnlimited(name, value)) return t("unlimited");
    if (!quantity || quantity === "count" || !/^[1-9]\d*$/.test(value)) return undefined;
    return t(`exact.${quantity}`, { value: formatExact(value) });
  };
}

export function useConfigProblem(): (name: string, parsed: ParsedConfig) => string | undefined {
  const t = useTranslations("configs");
  return (name, parsed) => {
    if ("problem" in parsed)
      return t(`problems.${parsed.problem}`, { quantity: configQuantity(name) ?? "count" });
    return "refused" in parsed ? t("refused", { reason: parsed.refused }) : undefined;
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
