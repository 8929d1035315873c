import { useTranslations } from "next-intl";
import { DEFAULT_RULE_NAMES } from "@/lib/contract/alert-defaults";

const KEYS = Object.keys(DEFAULT_RULE_NAMES) as (keyof typeof DEFAULT_RULE_NAMES)[];

export function useRuleName(): (name: string) => string {
  const t = useTranslations("alertRules.defaults");
  return (name) => {
    const key = KEYS.find((known) => DEFAULT_RULE_NAMES[known] === name);
    return key ? t(key) : name;
  };
}
