import { Clock, Languages, type LucideIcon, SunMoon } from "lucide-react";
import { useTranslations } from "next-intl";
import { LANGUAGES } from "@/lib/i18n/locales";
import { CHOICES, type Preference, type Preferences } from "./choices";
import { usePreferences } from "./provider";

interface Switch {
  label: string;
  icon: LucideIcon;
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

/** Each preference with its choices, for the account menu, the palette and the sign-in page. */
export function useSwitches(): Record<Preference, Switch> {
  const t = useTranslations("account");
  const preferences = usePreferences();
  const switchOf = <Name extends Preference>(
    name: Name,
    icon: LucideIcon,
    labelOf: (value: Preferences[Name]) => string,
  ): Switch => ({
    label: t(name as Preference),
    icon,
    value: preferences[name],
    options: CHOICES[name].map((value) => ({ value, label: labelOf(value as Preferences[Name]) })),
    onChange: (value) => preferences.choose(name, value as Preferences[Name]),
  });
  return {
    theme: switchOf("theme", SunMoon, (theme) => t(`themes.${theme}`)),
    language: switchOf("language", Languages, (language) => LANGUAGES[language]),
    zone: switchOf("zone", Clock, (zone) => t(`zones.${zone}`)),
  };
}
