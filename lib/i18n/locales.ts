import type { messages } from "./en";

/** Each under its own name, so that a reader finds it whatever the page is in. */
export const LANGUAGES = { en: "English", "zh-CN": "简体中文" };

export type Locale = keyof typeof LANGUAGES;
export const LOCALES = Object.keys(LANGUAGES) as Locale[];

const languageOf = (tag: string) => tag.trim().toLowerCase().split("-")[0];

/** The language that an Accept-Language header likes best. Regions do not count. */
export function acceptedLocale(header: string): Locale {
  const wishes = header.split(",").flatMap((wish) => {
    const [tag = "", quality = "q=1"] = wish.split(";");
    const locale = LOCALES.find((known) => languageOf(known) === languageOf(tag));
    const weight = Number(quality.split("=")[1]);
    return locale && weight > 0 ? [{ locale, weight }] : [];
  });
  return wishes.sort((a, b) => b.weight - a.weight)[0]?.locale ?? "en";
}

/** Makes a key that English lacks, or a missing parameter of a sentence, a type error. */
declare module "next-intl" {
  interface AppConfig {
    Locale: keyof typeof LANGUAGES;
    Messages: typeof messages;
  }
}
